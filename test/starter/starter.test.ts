import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { connectAgent } from '../support/agent'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'

async function withStarter(...names) {
  const machine = sandbox()
  const { plugins } = await machine.json('plugins', 'install', ...names, '--marketplace', 'starter', '--yes')
  return { machine, plugins, ...(await connectAgent(machine, { agent: 'codex' })) }
}

test('every bundle installs cleanly, and each of its skills and commands can be found and read', async () => {
  const names = (await sandbox().json('plugins', 'marketplace', 'list', 'starter')).plugins.map(
    ({ name }) => name,
  )
  const { plugins, ask, prompt } = await withStarter(...names)

  const parts = ({ components }) => components.map(({ kind, status }) => `${kind} ${status}`).sort()
  expect(
    Object.fromEntries(plugins.map((plugin) => [`${plugin.name} ${plugin.format}`, parts(plugin)])),
  ).toEqual({
    'project-notes claude': ['agent not-run', 'command works', 'mcp works', 'skill works'],
    'git-writing codex': ['skill works', 'skill works'],
    'change-review cursor': ['agent not-run', 'command works', 'rule not-run', 'skill works'],
    'markdown-links claude': ['lsp works'],
    'tool-journal codex': ['hook-pack works'],
  })
  for (const plugin of plugins) {
    expect(plugin).toMatchObject({ logo: 'logo.svg', readme: 'README.md', diagnostics: [] })
    for (const { name, description } of plugin.components.filter(({ kind }) => /skill|command/.test(kind))) {
      const id = `${plugin.name}:${name}`
      expect(await ask('skills_search', { query: description, limit: 1 })).toContain(id)
      expect((await ask('skills_read', { name: id })).length).toBeGreaterThan(300)
    }
  }
  expect(await ask('skills_read', { name: 'release-notes', file: 'references/template.md' })).toContain(
    '### Fixed',
  )
  expect(await prompt('change-review:review', { arguments: 'main' })).toContain('is named: main\n')
  expect(await prompt('project-notes:remember', { arguments: 'use UTC' })).toContain('project: use UTC\n')
})

test('project-notes keeps notes between agents, apart for each project', async () => {
  const { machine, client, ask, refusal } = await withStarter('project-notes')
  const { tools } = await client.listTools()
  const hinted = (hint) =>
    tools.filter(({ name, annotations }) => name.includes('__') && annotations[hint]).map(({ name }) => name)
  expect(hinted('readOnlyHint')).toHaveLength(3)
  expect(hinted('destructiveHint')).toEqual(['project-notes__delete_note'])

  await ask('project-notes__add_note', { title: 'C++', text: 'Build with ninja.' })
  await ask('project-notes__add_note', { title: ' c++ ', text: 'Never in place.' })
  await ask('project-notes__add_note', { title: '../C#', text: 'Build with dotnet.' })
  await ask('project-notes__delete_note', { title: '../c#' })
  expect(await refusal('project-notes__read_note', { title: '../C#' })).toContain('No note is called')
  expect(await refusal('project-notes__add_note', { title: 'Empty', text: ' ' })).toContain('"text"')

  const next = await connectAgent(machine, { agent: 'cursor' })
  const note = '# C++\n\nBuild with ninja.\n\nNever in place.\n'
  expect(await next.ask('project-notes__list_notes')).toBe('C++')
  expect(await next.ask('project-notes__read_note', { title: 'C++' })).toBe(note)
  expect(await next.ask('project-notes__search_notes', { query: 'NINJA build' })).toBe(note)
  const elsewhere = await connectAgent(machine, { cwd: machine.folder('elsewhere') })
  expect(await elsewhere.ask('project-notes__list_notes')).toBe('This project has no notes yet.')
  expect(readdirSync(machine.workspace)).toEqual([])
})

test('markdown-links answers all five language tools', async () => {
  const { machine, ask } = await withStarter('markdown-links')
  writeFiles(machine.workspace, {
    'README.md': [
      '[set-up](docs/my%20guide.md#set-up-1) [web](https://host.invalid) [top](#)',
      '[gone](gone.md) [![badge](docs)](/docs/my%20guide.md#gone) `[code](code.md)`',
      '```\n[fenced](fenced.md)\n```',
      '[label]: <docs/my guide.md#café>',
    ].join('\n'),
    'docs/my guide.md': '\ufeff---\r\ntitle: x\r\n---\r\nCafé\r\n====\r\n## Set `up`\r\n## Set up\r\nRun it.',
  })
  const link = { path: 'README.md', line: 1, column: 3 }

  expect(await ask('lsp_definition', link)).toBe('docs/my guide.md:7:1: ## Set up')
  expect(await ask('lsp_hover', link)).toBe('## Set up\nRun it.')
  expect(await ask('lsp_references', { path: 'docs/my guide.md', line: 4, column: 1 })).toMatch(
    /^README.md:6:1: .*$/,
  )
  expect(await ask('lsp_symbols', { path: 'docs/my guide.md' })).toBe(
    '4:1 namespace # Café\n6:1 namespace ## Set `up`\n7:1 namespace ## Set up',
  )
  expect((await ask('lsp_diagnostics', { path: 'README.md' })).split('\n')).toEqual([
    'README.md:2:1: error: gone.md does not exist. [markdown-links]',
    'README.md:2:32: error: docs/my guide.md has no heading #gone. [markdown-links]',
  ])
  writeFiles(machine.workspace, { 'gone.md': '', 'docs/my guide.md': '# Café\n# Gone\n<a id="set-up-1">' })
  expect(await ask('lsp_diagnostics', { path: 'README.md' })).toBe('No problems in README.md.')
})

test('tool-journal writes a row for each call', async () => {
  const { machine, ask } = await withStarter('tool-journal', 'git-writing')
  await ask('skills_search', { query: 'commit' })

  const folder = join(machine.home.dir, 'data/tool-journal@starter')
  const journal = () =>
    (existsSync(folder) ? readdirSync(folder) : []).map((file) => readFileSync(join(folder, file), 'utf8'))
  await expect
    .poll(() => journal().join())
    .toMatch(new RegExp(`^time,agent,.*\n[^,]+Z,codex,${machine.workspace},skills_search,ok,[\\d.]+\n$`))
})
