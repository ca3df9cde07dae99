import { describe, expect, test } from 'vitest'
import { notRunViews } from '../../src/main/services/plugins/components'
import { CLAUDE, CODEX, contents, CURSOR, messages, read, skill } from './fixtures'

const node = { command: 'node' }
const twoRoots = { 'skills/usual/SKILL.md': skill('usual'), 'more/named/SKILL.md': skill('named') }

describe('Claude', () => {
  test('"skills" adds to the default, and "commands" replaces it', () => {
    const bundle = read({
      [CLAUDE]: { skills: './more', commands: ['./mine/b.md'] },
      ...twoRoots,
      'commands/a.md': 'A',
      'mine/b.md': 'B',
    })
    expect(contents(bundle)).toEqual(['skill:usual', 'skill:named', 'command:b'])
    expect(messages(bundle, 'left-out')).toMatch(/commands.*: a\./)
  })

  test('a skill is never searched for more, and one that lies too deep is named', () => {
    const bundle = read({
      'skills/a/SKILL.md': skill('a'),
      'skills/a/examples/SKILL.md': skill('example'),
      'skills/group/b/SKILL.md': skill('b'),
      [CLAUDE]: {},
    })
    expect(contents(bundle)).toEqual(['skill:a'])
    expect(messages(bundle, 'buried-skills')).toMatch(/: skills\/group\/b\/SKILL\.md\.$/)
  })

  test('a root SKILL.md counts only where there are no other skills', () => {
    expect(contents(read({ [CLAUDE]: {}, 'SKILL.md': 'Text.' }))).toEqual(['skill:kit'])
    expect(contents(read({ [CLAUDE]: {}, 'SKILL.md': 'Text.', ...twoRoots }))).toEqual(['skill:usual'])
  })

  test('commands may be nested, or written in the manifest', () => {
    expect(contents(read({ 'commands/git/push.md': 'Push.' }))).toEqual(['command:git:push'])
    const commands = {
      hi: { content: 'Say hi.', argumentHint: '[who]' },
      bye: { source: './b.md', description: 'Leave' },
      lost: {},
    }
    const bundle = read({ [CLAUDE]: { commands }, 'b.md': 'Say bye.' })
    expect(bundle.skills).toEqual([
      {
        kind: 'command',
        name: 'hi',
        content: 'Say hi.',
        description: 'Say hi.',
        argumentHint: '[who]',
        topics: 'say',
      },
      { kind: 'command', name: 'bye', path: 'b.md', description: 'Leave', topics: 'say bye' },
    ])
    expect(bundle.inert).toMatchObject([{ name: 'lost', status: 'broken' }])
  })

  test('a skill among the commands is one component, whatever lies beside it', () => {
    const bundle = read({
      [CLAUDE]: { commands: ['./skills', './commands'] },
      'skills/a/SKILL.md': skill('a'),
      'skills/a/notes.md': 'Notes.',
      'commands/b/SKILL.md': skill('b'),
      'commands/b/notes.md': 'Notes.',
    })
    expect(contents(bundle)).toEqual(['skill:a', 'command:b'])
  })

  test.each(['skills', 'commands', 'agents'])('an object among the paths of "%s" is named', (key) => {
    const bundle = read({ [CLAUDE]: { [key]: [{ name: 'a', path: './a' }] } })
    expect(contents(bundle)).toEqual([])
    expect(messages(bundle, 'invalid-path')).toContain(key)
  })

  test('servers merge over the default file, and a later one wins its name', () => {
    const bundle = read({
      [CLAUDE]: { mcpServers: ['./more.json', { c: node }, './packed.mcpb'] },
      '.mcp.json': { mcpServers: { a: node, b: node } },
      'more.json': { b: { command: 'later' } },
      'packed.mcpb': '',
    })
    expect(contents(bundle)).toEqual(['mcp:a', 'mcp:b', 'mcp:c', 'mcp:packed not-run'])
    expect(bundle.mcpServers[1]).toMatchObject({ command: 'later', path: 'more.json' })
  })

  test('what only Claude Code runs is listed with a reason', () => {
    const bundle = read({
      [CLAUDE]: {
        hooks: { Stop: [{ hooks: [{ command: 'a' }] }] },
        experimental: { monitors: [{ name: 'm' }] },
        channels: [{ server: 'chat' }],
      },
      'agents/critic.md': skill('critic'),
      'output-styles/terse.md': 'Be terse.',
      'hooks/hooks.json': { hooks: { PreToolUse: [{ hooks: [{ command: 'b' }] }] } },
      'themes/dark.json': {},
    })
    expect(notRunViews(bundle).map(({ kind, name, description }) => [kind, name, description])).toEqual([
      ['agent', 'critic', 'About critic'],
      ['output-style', 'terse', 'Be terse.'],
      ['hooks', 'hooks/hooks.json', 'On PreToolUse'],
      ['hooks', `hooks in ${CLAUDE}`, 'On Stop'],
      ['other', 'themes', 'Colour themes'],
      ['other', 'monitors', 'Background monitors'],
      ['other', 'chat channel', 'Pushes messages into a session'],
    ])
    for (const { status, reason } of notRunViews(bundle))
      expect([status, reason.length > 20]).toEqual(['not-run', true])
  })

  test('options, dependencies and the default switch are read', () => {
    const bundle = read({
      [CLAUDE]: {
        defaultEnabled: false,
        dependencies: ['a', 'b@shop', { name: 'c', version: '^2' }],
        userConfig: {
          region: { type: 'string', title: 'Region', default: 'eu', options: ['eu', 'us'] },
          pin: { type: 'number', required: true, sensitive: true, min: 0 },
        },
      },
    })
    expect(bundle.defaultEnabled).toBe(false)
    expect(bundle.dependencies).toEqual([
      { name: 'a' },
      { name: 'b', marketplace: 'shop' },
      { name: 'c', version: '^2' },
    ])
    expect(bundle.options).toEqual([
      {
        key: 'region',
        type: 'string',
        title: 'Region',
        default: 'eu',
        choices: ['eu', 'us'],
        required: false,
        sensitive: false,
      },
      { key: 'pin', type: 'number', required: true, sensitive: true, min: 0 },
    ])
  })

  test('settings lose the keys that a bundle may not set', () => {
    const bundle = read({
      'settings.json': {
        theme: 'dark',
        shellPath: '/x',
        mcpServers: {},
        tools: {},
        lspServers: {},
        deep: [{ shellCommandPrefix: 'x', kept: 1 }],
      },
    })
    expect(bundle.settings.values).toEqual({ theme: 'dark', deep: [{ kept: 1 }] })
    expect(messages(bundle, 'settings-removed')).toContain(
      'shellPath, mcpServers, tools, lspServers, deep.0.shellCommandPrefix',
    )
  })
})

describe('Codex', () => {
  test('"skills" and "mcpServers" replace their defaults', () => {
    const bundle = read({
      [CODEX]: { skills: './more', mcpServers: { b: node } },
      ...twoRoots,
      '.mcp.json': { a: node },
    })
    expect(contents(bundle)).toEqual(['skill:named', 'mcp:b'])
  })

  test('display facts come from "interface"', () => {
    const shown = {
      displayName: 'Mail',
      shortDescription: 'Read mail',
      developerName: 'Acme',
      category: 'Work',
      logo: './art/logo.png',
    }
    expect(read({ [CODEX]: { interface: shown }, 'art/logo.png': '' })).toMatchObject({
      name: 'kit',
      displayName: 'Mail',
      description: 'Read mail',
      author: 'Acme',
      category: 'Work',
      logo: 'art/logo.png',
    })
  })
})

describe('Cursor', () => {
  test('both layouts and both server files are read', () => {
    const bundle = read({
      [CURSOR]: { name: 'a' },
      'commands/a.txt': 'A',
      '.cursor/commands/b.md': 'B',
      'rules/c.mdc': '---\ndescription: C\nalwaysApply: true\n---',
      '.cursor/agents/d.md': 'D',
      '.cursor/hooks.json': { version: 1, hooks: { stop: [] } },
      '.mcp.json': { mcpServers: { dotted: node } },
      'mcp.json': { mcpServers: { plain: node } },
    })
    expect(contents(bundle)).toEqual([
      'command:a',
      'command:b',
      'mcp:dotted',
      'mcp:plain',
      'agent:d not-run',
      'rule:c not-run',
      'hooks:.cursor/hooks.json not-run',
    ])
  })

  test('paths may be globs', () => {
    const bundle = read({
      [CURSOR]: { skills: './more/*', commands: 'c/**/*.md' },
      ...twoRoots,
      'c/x/go.md': 'Go',
      'c/no.txt': '',
    })
    expect(contents(bundle)).toEqual(['skill:named', 'command:go'])
  })

  test('variables become options, and those named like secrets are sensitive', () => {
    const properties = {
      CLIENT_ID: {},
      CLIENT_SECRET: {},
      apiKey: {},
      GH_PAT: {},
      MAX_TOKENS: { type: 'integer' },
      DATA_PATH: {},
    }
    const { options } = read({ [CURSOR]: { variables: { properties, required: ['CLIENT_ID'] } } })
    const keysWith = (flag) => options.filter((option) => option[flag]).map(({ key }) => key)
    expect(keysWith('sensitive')).toEqual(['CLIENT_SECRET', 'apiKey', 'GH_PAT'])
    expect(keysWith('required')).toEqual(['CLIENT_ID'])
  })

  test('a logo or homepage that is no safe thing to show is passed over', () => {
    const bundle = read({
      [CURSOR]: { logo: 'https://example.com/logo.png', homepage: 'javascript:alert(1)' },
    })
    expect([bundle.logo, bundle.homepage]).toEqual([undefined, undefined])
  })
})

describe('an unpacked .mcpb', () => {
  const manifest = {
    manifest_version: '0.3',
    name: 'files',
    display_name: 'Files',
    user_config: { dirs: { type: 'directory', multiple: true } },
    server: {
      type: 'node',
      mcp_config: {
        command: 'node',
        args: ['${__dirname}/main.js', '${user_config.dirs}'],
        env: { A: '1' },
        platform_overrides: { [process.platform]: { env: { B: '2' } } },
      },
    },
  }

  test('is one local server with its options', () => {
    expect(read({ 'manifest.json': manifest, 'main.js': '' })).toMatchObject({
      name: 'files',
      displayName: 'Files',
      options: [{ key: 'dirs', type: 'directory', multiple: true }],
      mcpServers: [{ name: 'files', command: 'node', env: { A: '1', B: '2' }, spreadsLists: true }],
    })
  })

  test('is not run on a platform that it excludes', () => {
    const bundle = read({ 'manifest.json': { ...manifest, compatibility: { platforms: ['plan9'] } } })
    expect(contents(bundle)).toEqual(['mcp:files not-run'])
  })
})

describe('a hook pack', () => {
  const hook = (events) =>
    `---\nmetadata:\n  { "openclaw": { "events": ${JSON.stringify(events)}, "export": "run" } }\n---\nLogs.`

  test('runs where it has a handler and waits for an event that is sent', () => {
    const bundle = read({
      'hooks/family/HOOK.md': hook(['gateway']),
      'hooks/family/handler.ts': '',
      'hooks/foreign/HOOK.md': hook(['agent:bootstrap']),
      'hooks/foreign/handler.js': '',
      'hooks/handless/HOOK.md': hook(['gateway']),
    })
    expect(contents(bundle)).toEqual([
      'hook-pack:family',
      'hook-pack:foreign not-run',
      'hook-pack:handless broken',
    ])
    expect(bundle.hookPacks[0]).toMatchObject({
      handler: 'hooks/family/handler.ts',
      exportName: 'run',
      events: ['gateway'],
    })
  })

  test('is found under a declared root', () => {
    const bundle = read({
      [CODEX]: { hooks: './packs' },
      'packs/a/HOOK.md': hook(['tool:after']),
      'packs/a/handler.js': '',
    })
    expect(contents(bundle)).toEqual(['hook-pack:a'])
  })
})
