import { renameSync, rmSync, symlinkSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { connectAgent, installBundle } from '../support/agent'
import { writeFiles } from '../support/environment'
import { ERAS, textOf } from '../support/gateway'
import { sandbox } from '../support/sandbox'
import { configure, journalOf, stub } from './servers'

describe.each(ERAS)('for a %s client', (era) => {
  test('a denied tool is neither listed nor run, by name, alias or tools_call', async () => {
    const machine = sandbox()
    const journal = journalOf(machine)
    const long = 'delete_every_record_in_the_warehouse'
    const servers = { warehouse: stub({ tools: ['echo', long], journal: journal.file }) }
    const agents = { entries: { short: { maxToolNameLength: 32 } } }
    configure(machine, servers, { agents })
    const { toolNames, refusal, text } = await connectAgent(machine, { era, agent: 'short' })
    const alias = (await toolNames()).find((name) => name !== 'warehouse__echo')
    expect(alias).toHaveLength(32)
    expect(await text(alias)).toBe(long)

    configure(machine, servers, { agents, tools: { deny: [`WAREHOUSE__${long}`] } })
    for (const name of [alias, `warehouse__${long}`]) {
      expect(await refusal(name)).toContain('is in the deny list of tools')
      for (const route of ['tools_call', 'tools_read'])
        expect(await refusal(route, { name })).toContain('denied')
    }
    expect(await text('tools_search', { query: 'delete warehouse' })).not.toContain(long)
    expect(await toolNames()).toEqual(['warehouse__echo'])
    expect(journal.lines().filter((line) => line.startsWith('call'))).toHaveLength(1)
  })

  test('the client’s roots name the workspace, whose settings then apply', async () => {
    const machine = sandbox()
    configure(machine, { s: stub({ tools: ['echo', 'env'] }) })
    const project = machine.folder('project', {
      '.plugboard/settings.json': { tools: { deny: ['s__echo'] } },
    })
    const roots = [machine.userHome, project].map((folder) => ({ uri: pathToFileURL(folder).href }))
    const { refusal, toolNames } = await connectAgent(machine, {
      era,
      answers: { 'roots/list': () => ({ roots }) },
    })

    expect(await refusal('s__echo')).toContain('workspace')
    expect(await toolNames()).toEqual(['s__env'])
    writeFiles(project, { '.plugboard/settings.json': {} })
    expect(await toolNames()).toEqual(['s__echo', 's__env'])
  })
})

test.each([
  [1, ['s__env'], 2],
  [Infinity, ['s__echo', 's__env'], 3],
])('a client that fails %d times to give its roots is asked again', async (failures, listed, questions) => {
  const machine = sandbox()
  configure(machine, { s: stub({ tools: ['echo', 'env'] }) })
  const project = machine.folder('project', { '.plugboard/settings.json': { tools: { deny: ['s__echo'] } } })
  let asked = 0
  const answer = () => {
    if (++asked <= failures) throw new Error('Not ready')
    return { roots: [{ uri: pathToFileURL(project).href }] }
  }
  const { toolNames } = await connectAgent(machine, { answers: { 'roots/list': answer } })
  for (let count = 0; count < 4; count++) await toolNames()
  expect(await toolNames()).toEqual(listed)
  expect(asked).toBe(questions)
})

test.each([
  [{ deny: ['bundle-mcp'] }],
  [{ deny: ['s__*'] }],
  [{ allow: ['other__*'] }],
  [{ profile: 'minimal' }],
])('under %j a server is never started, by any route', async (tools) => {
  const machine = sandbox()
  const journal = journalOf(machine)
  configure(machine, { s: stub({ journal: journal.file, prompts: [{ name: 'p' }] }) }, { tools })
  const { client, toolNames, refusal } = await connectAgent(machine)

  expect(await toolNames()).toEqual([])
  expect(await refusal('s__echo')).toContain('denied')
  await expect(client.getPrompt({ name: 's__p' })).rejects.toThrow('No prompt')
  await expect(client.readResource({ uri: 'plugboard://servers/s/any://thing' })).rejects.toThrow(
    'No resource',
  )
  expect(journal.lines()).toEqual([])
})

test('an agent’s own rules narrow that agent alone', async () => {
  const machine = sandbox()
  const servers = { a: stub({ tools: ['x', 'y'] }), b: stub({ tools: ['z'] }) }
  const entries = { narrow: { tools: { allow: ['a__*', 'b__z'], deny: ['a__y'] }, withoutServers: ['b'] } }
  configure(machine, servers, { agents: { entries } })

  for (const agent of ['narrow', 'Narrow'])
    expect(await (await connectAgent(machine, { agent })).toolNames()).toEqual(['a__x'])
  expect(await (await connectAgent(machine, { agent: 'constructor' })).toolNames()).toEqual([
    'a__x',
    'a__y',
    'b__z',
  ])
})

test('a config that does not parse serves nothing, says why, and recovers with its servers’ state', async () => {
  const machine = sandbox()
  const servers = { s: stub({ tools: ['count'] }) }
  configure(machine, servers)
  const agent = await connectAgent(machine)
  await agent.toolNames()
  expect(await agent.text('s__count')).toBe('1')

  writeFiles(machine.home.dir, { 'config.json': '{\n  "tools": { "deny": ["s__count" }' })
  expect(await agent.refusal('s__count')).toMatch(/config\.json is not valid JSON.*line 2/)
  expect(await agent.toolNames()).toEqual([])
  expect((await agent.client.listPrompts()).prompts).toEqual([])
  await expect
    .poll(async () => (await machine.json('gateway', 'status')).gateways[0].problem?.code)
    .toBe('invalid-json')

  const before = agent.heard('tools')
  configure(machine, servers)
  await expect.poll(() => agent.heard('tools')).toBeGreaterThan(before)
  expect(await agent.text('s__count')).toBe('2')
})

test('a config that is saved in place, and so is empty for a moment, keeps its rules and its servers', async () => {
  const machine = sandbox()
  const save = () =>
    configure(machine, { s: stub({ tools: ['count'] }) }, { tools: { deny: ['skills_search'] } })
  save()
  await installBundle(machine, 'kit', { 'skills/one/SKILL.md': 'Helps.' })
  const agent = await connectAgent(machine)
  expect(await agent.text('s__count')).toBe('1')

  writeFiles(machine.home.dir, { 'config.json': '' })
  const meanwhile = agent.call('skills_search', { query: '' })
  await agent.client.ping()
  save()
  expect(textOf(await meanwhile)).toContain('denied by policy')
  expect(await agent.text('s__count')).toBe('2')

  writeFiles(machine.home.dir, { 'config.json': '' })
  expect(await agent.toolNames()).toEqual(['skills_read', 'skills_search'])
})

test('search mode lists three fixed tools, which reach a tool that is added later', async () => {
  const machine = sandbox()
  const described = { name: 'listOpenInvoices', description: 'Unpaid bills', inputSchema: { type: 'object' } }
  configure(machine, { s: stub({ tools: ['grow', described] }) }, { tools: { mode: 'search' } })
  const agent = await connectAgent(machine)
  const search = async (query) => JSON.parse(await agent.text('tools_search', { query }))

  expect(await agent.toolNames()).toEqual(['tools_call', 'tools_read', 'tools_search'])
  for (const query of ['open invoice', 'bills']) {
    expect((await search(query)).tools).toEqual([
      { ...described, name: 's__listOpenInvoices', runWith: 'tools_call' },
    ])
  }
  await agent.text('tools_call', { name: 's__grow', arguments: { name: 'later' } })
  await expect.poll(async () => (await search('')).names).toContain('s__later')
  expect(await agent.text('tools_call', { name: 's__later' })).toBe('later')
  expect(await agent.refusal('tools_call', { name: 's__latr' })).toContain('Did you mean "s__later"?')
  expect(await agent.refusal('tools_call', {})).toContain('name')
  expect(agent.heard('tools')).toBe(0)
})

test('in search mode, the tool for reads runs nothing else', async () => {
  const machine = sandbox()
  const journal = journalOf(machine)
  const look = { name: 'look', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }
  configure(
    machine,
    { s: stub({ tools: [look, 'drop'], journal: journal.file }) },
    { tools: { mode: 'search' } },
  )
  const { client, text, refusal } = await connectAgent(machine)
  const { tools } = await client.listTools()

  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint)).toMatchObject([{ name: 'tools_call' }])
  expect(JSON.parse(await text('tools_search', { query: 'look' })).tools[0].runWith).toBe('tools_read')
  expect(await text('tools_read', { name: 's__look' })).toBe('look')
  expect(await refusal('tools_read', { name: 's__drop' })).toContain('not marked as read-only')
  expect(journal.lines()).not.toContain('call drop')
})

describe('while the config is missing', () => {
  async function withDeniedTool() {
    const machine = sandbox()
    const journal = journalOf(machine)
    const s = stub({ tools: ['count', 'drop'], journal: journal.file })
    await installBundle(machine, 'kit', { '.mcp.json': { mcpServers: { s } } })
    await machine.json('config', 'set', 'tools.deny', '["s__drop"]')
    return { machine, journal, config: machine.home.config, aside: `${machine.dir}/aside.json` }
  }

  test('a running gateway waits out a save, and after that serves nothing until it is back', async () => {
    const { machine, journal, config, aside } = await withDeniedTool()
    const { client, call, text, refusal, toolNames } = await connectAgent(machine)
    expect(await text('s__count')).toBe('1')

    renameSync(config, aside)
    const meanwhile = call('s__drop')
    await client.ping()
    renameSync(aside, config)
    expect((await meanwhile).isError).toBe(true)

    renameSync(config, aside)
    expect(await refusal('s__drop')).toContain('is missing')
    expect(await toolNames()).toEqual([])
    renameSync(aside, config)
    expect(await text('s__count')).toBe('2')
    expect(journal.lines()).not.toContain('call drop')
  })

  test.each(['gone', 'a dangling link'])('no command takes it for empty when it is %s', async (state) => {
    const { machine, journal, config, aside } = await withDeniedTool()
    rmSync(config)
    if (state !== 'gone') symlinkSync(aside, config)
    for (const command of ['mcp call s__drop', 'plugins list', 'config set tools.mode "all"'])
      expect((await machine.failure(...command.split(' '))).code).toBe('missing-config')
    expect(await (await connectAgent(machine)).toolNames()).toEqual([])
    expect(journal.lines()).toEqual([])
  })

  test('doctor makes a new one, with every plugin switched off', async () => {
    const { machine, config } = await withDeniedTool()
    rmSync(config)
    expect((await machine.json('doctor', '--fix')).findings).toMatchObject([
      { code: 'missing-config', fixed: true },
    ])
    expect((await machine.json('plugins', 'list')).plugins).toMatchObject([{ id: 'kit', enabled: false }])
  })
})

describe('the workspace', () => {
  const workspaceOf = async (machine, options) => {
    const agent = await connectAgent(machine, options)
    await agent.call('tools_search')
    const { gateways } = await machine.json('gateway', 'status')
    await agent.close()
    return gateways.find(({ pid }) => pid === agent.pid).workspace
  }

  test('keeps the rules of its checkout while their file is moved away for a save', async () => {
    const machine = sandbox()
    configure(machine, { s: stub() })
    const root = machine.folder('repo', {
      '.git/HEAD': '',
      '.plugboard/settings.json': { tools: { deny: ['s__echo'] } },
    })
    const { client, call, refusal } = await connectAgent(machine, { cwd: machine.folder('repo/sub') })
    expect(await refusal('s__echo')).toContain('denied')

    const file = `${root}/.plugboard/settings.json`
    renameSync(file, `${file}~`)
    const meanwhile = call('s__echo')
    await client.ping()
    renameSync(`${file}~`, file)
    expect(textOf(await meanwhile)).toContain('denied')
  })

  test('is never in Windows’ own folder', async () => {
    const machine = sandbox()
    const env = { SYSTEMROOT: machine.folder('Windows') }
    expect(await workspaceOf(machine, { env, cwd: machine.folder('Windows/System32') })).toBeUndefined()
    expect(await workspaceOf(machine, { env, cwd: machine.folder('Windows-app') })).toContain('Windows-app')
  })

  test('is the option, else CLAUDE_PROJECT_DIR, else the current folder, and never / or home', async () => {
    const machine = sandbox()
    const [named, project] = [machine.folder('named'), machine.folder('project')]
    const env = { CLAUDE_PROJECT_DIR: project }
    expect(await workspaceOf(machine, { args: ['--workspace', named], env })).toBe(named)
    expect(await workspaceOf(machine, { env })).toBe(project)
    expect(await workspaceOf(machine, { env: { CLAUDE_PROJECT_DIR: '/' } })).toBe(machine.workspace)
    expect(await workspaceOf(machine, { cwd: machine.userHome })).toBeUndefined()
  })

  test('must exist where it is named', async () => {
    const { message } = await sandbox().failure('gateway', 'serve', '--workspace', 'missing')
    expect(message).toBe('The workspace missing is not a folder.')
  })
})

test('tools that a server’s own entry leaves out are neither listed nor run', async () => {
  const machine = sandbox()
  const tools = ['get_a', 'get_secret', 'put_a']
  configure(machine, {
    s: { ...stub({ tools }), toolFilter: { include: ['get_*'], exclude: ['get_secret'] } },
  })
  const { toolNames, call } = await connectAgent(machine)
  for (const name of ['s__get_secret', 's__put_a']) await expect(call(name)).rejects.toThrow('No tool')
  expect(await toolNames()).toEqual(['s__get_a'])
})

test('an entry that cannot be read is named on stderr, and the other servers are served', async () => {
  const machine = sandbox()
  configure(machine, { faulty: { args: ['no command'] }, s: stub() })
  const { toolNames, stderr } = await connectAgent(machine)
  expect(await toolNames()).toEqual(['s__echo'])
  await expect.poll(stderr).toContain('faulty')
})

test('--agent with an agent’s name, or a slip of it, does not escape its rules', async () => {
  const machine = sandbox()
  const agents = { entries: { 'claude-code': { tools: { deny: ['s__drop'] } } } }
  configure(machine, { s: stub({ tools: ['drop', 'echo'] }) }, { agents })
  const served = async (agent) => (await connectAgent(machine, { agent })).toolNames()
  expect(await served('Claude Code')).toEqual(['s__echo'])
  expect(await served('claude')).toEqual([])
  expect(await served('my-script')).toEqual(['s__drop', 's__echo'])
  const refusal = (agent) => machine.failure('mcp', 'call', 's__drop', '--agent', agent)
  expect((await refusal('Claude Code')).code).toBe('denied')
  expect((await refusal('claude_code')).hint).toContain('Did you mean "claude-code"?')
})
