import { rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { setComponentEnabled } from '../../src/main/services/plugins/switches'
import { connectAgent, installBundle, markdown } from '../support/agent'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'

const skill = (name, description, body = `Body of ${name}.`, more = {}) => ({
  [`skills/${name}/SKILL.md`]: markdown({ name, description, ...more }, body),
})
const idsIn = (text) => [...text.matchAll(/^- (\S+)/gm)].map(([, id]) => id)

test('search ranks by name and description, and forgives endings and slips', async () => {
  const machine = sandbox()
  await installBundle(machine, 'kit', {
    ...skill('backups', 'Copy files nightly. Run it before a migration.'),
    ...skill('migration', 'Change the schema of a database safely.'),
    ...skill('cpp', 'Write C++ well.'),
    ...skill('sharp', 'Write C# well.'),
    ...skill('translate', '把文档翻译成英文'),
    ...skill('wipe', 'Drop the database.', 'Gone.', { 'disable-model-invocation': true }),
    'commands/ship.md': markdown({ description: 'Deploy to Kubernetes.', 'argument-hint': '[env]' }),
  })
  const { ask, refusal } = await connectAgent(machine)
  const found = async (query) => idsIn(await ask('skills_search', { query }))

  expect(await found('migrations')).toEqual(['kit:migration', 'kit:backups'])
  expect(await found('how do I change the databases?')).toEqual(['kit:migration'])
  for (const query of ['shcema', 'scheema', 'schima', 'sche', 'SCHEMAS', 'schema (*[\\'])
    expect(await found(query)).toEqual(['kit:migration'])
  expect(await found('base')).toEqual([])
  expect(await found('c++')).toEqual(['kit:cpp'])
  expect(await found('C#')).toEqual(['kit:sharp'])
  expect(await found('翻译')).toEqual(['kit:translate'])
  expect(await ask('skills_search', { query: 'kubernets' })).toBe(
    '- kit:ship (command, takes [env]): Deploy to Kubernetes.',
  )
  expect(await ask('skills_search', { query: 'wipe' })).toContain('No skill matches')
  expect(await ask('skills_search', { query: '', limit: 2 })).toContain('the first 2 of 6')
  expect(await refusal('skills_search', { query: 7 })).toContain('query')

  expect((await machine.json('skills', 'search', 'deploying')).skills.map(({ id }) => id)).toEqual([
    'kit:ship',
  ])
  expect((await machine.json('skills', 'list')).skills).toHaveLength(7)
})

test('a skill is read with its placeholders filled in and its examples untouched', async () => {
  const machine = sandbox()
  const option = { type: 'string', title: 'Option', description: 'An option' }
  const examples = '${HOME} ${__dirname} ${PORT:-80} $1 ${user_config.token}'
  const { root } = await installBundle(machine, 'kit', {
    '.claude-plugin/plugin.json': {
      name: 'kit',
      userConfig: {
        region: { ...option, default: 'eu' },
        token: { ...option, sensitive: true, default: 'hush' },
      },
    },
    ...skill(
      'tidy',
      'Tidy.',
      [
        '${CLAUDE_PLUGIN_ROOT} ${CURSOR_PLUGIN_ROOT} $PLUGIN_ROOT/x ${CLAUDE_SKILL_DIR}',
        '${CLAUDE_PLUGIN_DATA} ${CLAUDE_PROJECT_DIR} ${user_config.region}',
        examples,
        '!`touch ran`',
      ].join('\n'),
    ),
  })
  const { ask } = await connectAgent(machine)

  expect((await ask('skills_read', { name: 'tidy' })).split('\n').slice(0, 4)).toEqual([
    `${root} ${root} ${root}/x ${root}/skills/tidy`,
    `${machine.home.dir}/data/kit ${machine.workspace} eu`,
    examples,
    '(not run; run it yourself if you need its output) `touch ran`',
  ])
  expect(await ask('skills_read', { name: 'tidy', arguments: 'a b' })).toContain('${PORT:-80} b ')
})

test("a skill's files can be read anywhere in its bundle, and nowhere else", async () => {
  const machine = sandbox()
  const outside = join(machine.folder('outside', { 'private.txt': 'private' }), 'private.txt')
  const files = {
    ...skill('tidy', 'Tidy.'),
    'skills/tidy/references/how to.md': 'See ${CLAUDE_PLUGIN_ROOT}',
    'skills/tidy/run.sh': 'echo ${CLAUDE_PLUGIN_ROOT}',
    'skills/tidy/logo.png': new Uint8Array([137, 80, 0, 255]),
    'shared/terms.txt': 'Terms',
  }
  const { root } = await installBundle(machine, 'kit', files, ['--link'])
  symlinkSync(outside, join(root, 'skills/tidy/leak.txt'))
  symlinkSync('.', join(root, 'skills/tidy/loop'))
  const { ask, refusal } = await connectAgent(machine)
  const read = (file) => ask('skills_read', { name: 'kit:tidy', file })

  expect(await read(undefined)).toMatch(/^Files: logo.png, references\/how to.md, run.sh$/m)
  expect(await read('references/how to.md')).toBe(`See ${root}`)
  expect(await read('run.sh')).toBe('echo ${CLAUDE_PLUGIN_ROOT}')
  expect(await read('../../shared/terms.txt')).toBe('Terms')
  expect(await read(join(root, 'shared/terms.txt'))).toBe('Terms')
  expect(await read('references')).toContain('holds: how to.md')
  expect(await read('logo.png')).toContain('is not text')
  for (const file of ['leak.txt', '../../../outside/private.txt', outside, 'missing.md']) {
    expect(await refusal('skills_read', { name: 'tidy', file })).toContain(
      'is not a file inside the plugin kit',
    )
  }
})

test('namesakes all stay reachable', async () => {
  const machine = sandbox()
  for (const name of ['north', 'south']) {
    const marketplace = machine.folder(name, {
      '.claude-plugin/marketplace.json': { name, plugins: [{ name: 'kit', source: './kit' }] },
      'kit/skills/tidy/SKILL.md': markdown({ description: 'Tidy.' }, `From ${name}.`),
    })
    await machine.json('plugins', 'install', 'kit', '--marketplace', marketplace)
  }
  await installBundle(machine, 'other', {
    'skills/tidy/SKILL.md': markdown({ description: 'Tidy.' }, 'From other.'),
    'commands/tidy.md': 'The command.',
  })
  const { ask, refusal } = await connectAgent(machine)

  const ids = ['kit@north:tidy', 'kit@south:tidy', 'other:tidy', 'other:tidy-2']
  expect(idsIn(await ask('skills_search', { query: 'tidy' }))).toEqual(ids)
  const texts = await Promise.all(ids.map((name) => ask('skills_read', { name })))
  expect(texts.map((text) => text.split('\n')[0])).toEqual([
    'From north.',
    'From south.',
    'From other.',
    'The command.',
  ])
  expect(await refusal('skills_read', { name: 'kit:tidy' })).toContain('kit@north:tidy, kit@south:tidy')
  expect(await refusal('skills_read', { name: 'other:tydy' })).toContain('Did you mean "other:tidy"?')
})

test('one that is switched off is gone from every route', async () => {
  const machine = sandbox()
  await installBundle(machine, 'kit', {
    ...skill('a', 'First.'),
    ...skill('b', 'Second.'),
    'commands/c.md': 'Third.',
  })
  const { ask, refusal, client } = await connectAgent(machine)
  expect(await ask('skills_read', { name: 'a', file: '../b/SKILL.md' })).toContain('Body of b.')

  await setComponentEnabled(machine.home, 'kit', { kind: 'skill', name: 'b' }, false)
  await setComponentEnabled(machine.home, 'kit', { kind: 'command', name: 'c' }, false)

  expect(idsIn(await ask('skills_search', { query: '' }))).toEqual(['kit:a'])
  expect(await refusal('skills_read', { name: 'b' })).toContain('No enabled skill')
  expect(await refusal('skills_read', { name: 'a', file: '../b/SKILL.md' })).toContain('switched off')
  await expect(client.readResource({ uri: 'skill://kit/b/SKILL.md' })).rejects.toThrow()
  expect((await client.listPrompts()).prompts).toEqual([])
  expect((await machine.json('skills', 'list')).skills.map(({ enabled }) => enabled)).toEqual([
    true,
    false,
    false,
  ])
})

test('an agent gets no skills of a plugin that is withheld from it', async () => {
  const machine = sandbox()
  await installBundle(machine, 'kit', { ...skill('a', 'First.'), 'commands/c.md': 'Third.' })
  await machine.json('config', 'set', 'agents.entries.codex.withoutPlugins', '["kit"]')
  const [codex, cursor] = await Promise.all(
    ['codex', 'cursor'].map((agent) => connectAgent(machine, { agent })),
  )

  expect(await codex.toolNames()).toEqual([])
  expect((await codex.client.listPrompts()).prompts).toEqual([])
  expect(await cursor.toolNames()).toEqual(['skills_read', 'skills_search'])
})

test('a deny rule closes the extension too, and one for all skills the prompts', async () => {
  const machine = sandbox()
  await installBundle(machine, 'kit', { 'commands/ship.md': 'Ship it.' })
  const { client, prompt } = await connectAgent(machine)
  const read = () => client.readResource({ uri: 'skill://kit/ship/SKILL.md' })
  expect((await read()).contents[0].text).toContain('Ship it.')

  await machine.json('config', 'set', 'tools.deny', '["skills_read"]')
  await expect(read()).rejects.toThrow()
  expect(await prompt('kit:ship')).toBe('Ship it.')
  await machine.json('config', 'set', 'tools.deny', '["bundle-skills"]')
  await expect(prompt('kit:ship')).rejects.toThrow()
})

test('an agent is not served the skills that it finds in a linked folder', async () => {
  const machine = sandbox()
  await installBundle(machine, 'kit', { ...skill('a', 'First.'), ...skill('b', 'Second.') })
  await setComponentEnabled(machine.home, 'kit', { kind: 'skill', name: 'b' }, false)
  const [codex, other] = await Promise.all(
    ['codex', 'other'].map((agent) => connectAgent(machine, { agent })),
  )
  expect(await codex.ask('skills_read', { name: 'a' })).toContain('Body of a.')

  await machine.json('agents', 'skills', 'agents', 'on')
  await expect.poll(codex.toolNames).toEqual([])
  expect(await other.toolNames()).toHaveLength(2)
})

test("an author's edits to a linked plugin show at once", async () => {
  const machine = sandbox()
  const { root } = await installBundle(machine, 'kit', skill('a', 'Apples.'), ['--link'])
  const { ask } = await connectAgent(machine)
  expect(idsIn(await ask('skills_search', { query: 'apples' }))).toEqual(['kit:a'])

  rmSync(join(root, 'skills/a'), { recursive: true })
  writeFiles(root, skill('b', 'More apples.'))
  expect(idsIn(await ask('skills_search', { query: 'apples' }))).toEqual(['kit:b'])
})

test.each(['legacy', 'modern'])('commands of every layout are prompts for a %s client', async (era) => {
  const machine = sandbox()
  await installBundle(machine, 'kit', {
    '.claude-plugin/plugin.json': {
      name: 'kit',
      commands: {
        greet: { content: 'Greet $0 and $1.' },
        move: { source: './move.md' },
      },
    },
    'move.md': `\ufeff${markdown({ arguments: ['from', 'to'] }, 'Move $from to $to.\n').replaceAll('\n', '\r\n')}`,
    ...skill('auto', 'For the model.'),
    ...skill('wipe', 'For the user.', 'Wipe it.', { 'disable-model-invocation': true }),
  })
  await machine.json(
    'plugins',
    'install',
    machine.folder('dots', { '.cursor/commands/lint.md': 'Lint $ARGUMENTS' }),
  )
  const { client, prompt } = await connectAgent(machine, { era })

  const { prompts } = await client.listPrompts()
  expect(
    Object.fromEntries(prompts.map((item) => [item.name, item.arguments.map(({ name }) => name)])),
  ).toEqual({
    'kit:greet': ['arguments'],
    'kit:move': ['from', 'to'],
    'kit:wipe': ['arguments'],
    'dots:lint': ['arguments'],
  })
  expect(await prompt('kit:greet', { arguments: '"the team" you' })).toBe(
    'Greet the team and you.\n\nARGUMENTS: "the team" you',
  )
  expect(await prompt('kit:move', { from: 'a b', to: 'c' })).toBe('Move a b to c.\n\nARGUMENTS: a b c')
  expect(await prompt('kit:wipe', { arguments: 'now' })).toBe('Wipe it.\n\nARGUMENTS: now')
  expect(await prompt('dots:lint', { arguments: '${CLAUDE_PLUGIN_ROOT}' })).toBe('Lint ${CLAUDE_PLUGIN_ROOT}')
})
