import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills'
import { expect, test } from 'vitest'
import { connectAgent, installBundle, markdown } from '../support/agent'
import { CORPUS, unpackCorpus } from '../support/corpus'
import { sandbox } from '../support/sandbox'

const LOOSE_SKILL = {
  'skills/tidy/SKILL.md': [
    '---',
    'name: Tidy Up',
    'description: Two modes: "fast" or slow',
    'allowed-tools: Bash',
    'hooks: {Stop: [{hooks: [{type: command, command: ls}]}]}',
    'metadata: {owner: docs, depth: {of: 2}}',
    '---',
    'Run ${CLAUDE_PLUGIN_ROOT}/x after !`date`. See [terms](../../shared/terms.md), ../nowhere and guide/a.md.',
  ].join('\r\n'),
  'skills/tidy/guide/a.md': 'Back to ../SKILL.md, or on to ../../../shared/terms.md.',
  'skills/tidy/guide/50% #1?.txt': '\ufeffOdd name',
  'skills/tidy/logo.png': new Uint8Array([137, 80, 0, 255]),
  'skills/tidy/run.mjs': "import '../../shared/lib.mjs'",
  'skills/tidy/.claude-plugin/plugin.json': { name: 'nested' },
  'shared/terms.md': 'Terms',
  'shared/lib.mjs': "console.log('shared')",
}

async function listAll(skills: SkillsClient) {
  const entries = []
  let cursor
  do {
    const page = await skills.list({ cursor })
    expect(page.invalid).toEqual([])
    entries.push(...page.skills)
    cursor = page.nextCursor
  } while (cursor)
  return entries
}

test('a loose skill is written to a folder as a valid one that grants and runs nothing', async () => {
  const machine = sandbox()
  const { root } = await installBundle(machine, 'kit', LOOSE_SKILL)
  await machine.json('agents', 'skills', 'agents', 'on')
  const folder = join(machine.userHome, '.agents/skills/tidy-up')

  expect(readFileSync(join(folder, 'SKILL.md'), 'utf8')).toBe(
    markdown(
      { name: 'tidy-up', description: 'Two modes: "fast" or slow', metadata: { owner: 'docs' } },
      `\nRun ${root}/x after (not run; run it yourself if you need its output) \`date\`. ` +
        `See [terms](${root}/shared/terms.md), ../nowhere and guide/a.md.\n`,
    ),
  )
  expect(readFileSync(join(folder, 'guide/a.md'), 'utf8')).toBe(
    `Back to ../SKILL.md, or on to ${root}/shared/terms.md.`,
  )
  expect(readdirSync(folder).sort()).toEqual([
    '.plugboard-files.json',
    'SKILL.md',
    'guide',
    'logo.png',
    'run.mjs',
  ])
  expect(execFileSync(process.execPath, [join(folder, 'run.mjs')], { encoding: 'utf8' })).toBe('shared\n')
})

test("a host verifies every file against the extension's digests", async () => {
  const machine = sandbox()
  const { root } = await installBundle(machine, 'kit', {
    ...LOOSE_SKILL,
    'commands/ship.md': 'Ship it. '.repeat(300),
    'commands/wipe.md': markdown({ 'disable-model-invocation': true }, 'Wipe it.'),
  })
  const { client } = await connectAgent(machine, { era: 'modern' })
  const skills = new SkillsClient(client)

  const entries = await listAll(skills)
  expect(entries.map(({ uri }) => uri)).toEqual(['skill://kit/ship/SKILL.md', 'skill://kit/tidy-up/SKILL.md'])
  expect(entries.map(({ resources }) => resources.length)).toEqual([1, 5])
  for (const entry of entries) {
    for (const { uri } of entry.resources) expect((await skills.read(entry, uri)).verified).toBe(true)
  }
  expect((await skills.read(entries[1])).body).toContain(`Run ${root}/x`)

  const { skill: unlisted } = await skills.get('skill://kit/wipe/SKILL.md')
  expect(unlisted.frontmatter['disable-model-invocation']).toBe(true)
  const { resources } = await skills.readDirectory('skill://kit/tidy-up')
  expect(resources.map(({ name }) => name)).toEqual(['SKILL.md', 'guide', 'logo.png', 'run.mjs'])
  expect(resources[1]).toMatchObject({ uri: 'skill://kit/tidy-up/guide', mimeType: 'inode/directory' })

  await expect(skills.get('skill://kit/none/SKILL.md')).rejects.toMatchObject({ code: -32602 })
  await expect(
    client.readResource({ uri: 'skill://kit/tidy-up/..%2F..%2Fshared%2Fterms.md' }),
  ).rejects.toThrow()
})

test('thousands of skills are listed in pages, and cost the context only two small tools', async () => {
  const machine = sandbox()
  const names = Array.from({ length: 3000 }, (_, index) => `skill-${index}`)
  const files = names.map((name) => [`skills/${name}/SKILL.md`, markdown({ description: `About ${name}.` })])
  await installBundle(machine, 'kit', Object.fromEntries(files))
  const { client } = await connectAgent(machine, { era: 'modern' })

  const context = [await client.listTools(), await client.listPrompts(), client.getInstructions()]
  expect(JSON.stringify(context).length).toBeLessThan(2500)
  const entries = await listAll(new SkillsClient(client))
  expect(entries.map(({ frontmatter }) => frontmatter.name)).toEqual(names.sort())
})

test.skipIf(!CORPUS)('every skill and command of real bundles passes the checks of a host', async () => {
  const machine = sandbox()
  const corpus = unpackCorpus(machine.folder('corpus'), 'claude-official', 'openai', 'cursor')
  const bundles = [
    'claude-official/plugins/plugin-dev',
    'openai/plugins/build-ios-apps',
    'cursor/cursor-team-kit',
  ]
  await machine.json('plugins', 'install', ...bundles.map((path) => join(corpus, path)))
  const skills = new SkillsClient((await connectAgent(machine, { era: 'modern' })).client)

  const entries = await listAll(skills)
  const expected = (await machine.json('skills', 'list')).skills.filter(
    ({ hiddenFromSearch }) => !hiddenFromSearch,
  )
  expect(entries).toHaveLength(expected.length)
  for (const entry of entries) expect((await skills.read(entry)).verified).toBe(true)
})
