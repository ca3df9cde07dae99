import { PassThrough } from 'node:stream'
import { finished } from 'node:stream/promises'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { Log } from '../../src/main/activity/log'
import { prepareProgram } from '../../src/main/launch/launch'
import { hideSecrets } from '../../src/main/mcp/hide-secrets'
import { secretParts } from '../../src/main/launch/secret-parts'
import { readLogs } from '../../src/main/services/logs'
import { sandbox } from '../support/sandbox'
import { remoteServer } from './support/remote'
import { allText, openPool, stubEntry, userServer } from './support/servers'

const SECRET = 'PLANTED-0123456789abcdef'

test('a planted secret appears in no output, log or cache', async () => {
  const { run, home, userHome } = sandbox({ FROM_OUTSIDE: `${SECRET}-variable` })
  const echoing = await remoteServer(({ url, headers }, reply) => {
    const basic = atob(headers.authorization.replace('Basic ', ''))
    return reply(500, [
      url.search,
      url.searchParams.get('key'),
      headers['x-key'],
      headers.authorization,
      basic,
    ])
  })
  const url = `${echoing.url.replace('//', '//PLANTED-user:PLANTED%2Fpass@')}?key=PLANTED%20query`
  const entries = {
    remote: { url, headers: { 'X-Key': 'Token PLANTED-header' } },
    local: stubEntry('leaky', { env: { SECRET, DB_URL: 'postgres://me:PLANTED-db@host/db' } }),
    variable: stubEntry('plain', { env: { SECRET: '${FROM_OUTSIDE}', REFUSE_FILE: userHome } }),
  }
  const commands = [
    ...Object.entries(entries).map(([name, entry]) => ['set', name, JSON.stringify(entry)]),
    ['probe'],
    ['call', 'local__leak'],
    ['list'],
    ['logs', 'local'],
  ]
  let shown = ''
  for (const command of commands) {
    for (const flags of [[], ['--json']]) shown += JSON.stringify(await run('mcp', ...command, ...flags))
  }
  for (const masked of ['token is ***', 'junk ***', 'API key *** is missing', 'HTTP 500', '***@127.0.0.1'])
    expect(shown).toContain(masked)
  const everything = shown + allText(home.dir, 'config.json')
  expect(everything).not.toMatch(/PLANTED|0123456789/)
  expect(everything).not.toContain(btoa('PLANTED-user:PLANTED/pass'))
})

test('descriptions, errors and log messages reach the agent masked, and what is acted on still works', async () => {
  const onNotification = vi.fn()
  const { pool, call } = openPool({ onNotification })
  const server = userServer(stubEntry('leaky', { env: { SECRET, REGION: 'us-east-1' } }))
  const { tools, resources } = await pool.list(server)
  expect(tools[0].description).toBe('Uses *** at https://***@host.test/?key=***')
  expect(tools[0].inputSchema.properties).toEqual({ key: {}, region: { enum: ['us-east-1'] } })
  expect(resources[0].uri).toBe('db://host/***/rows')
  expect(await pool.request(server, 'resources/read', { uri: resources[0].uri })).toEqual({
    contents: [{ text: 'true' }],
  })
  await expect(call(server, 'fail')).rejects.toThrow('No luck with ***')
  await call(server, 'leak')
  expect(onNotification).toHaveBeenCalledWith(server, 'notifications/message', {
    level: 'info',
    data: { said: '***' },
  })
})

test('a log hides a secret however the output is cut into chunks', async () => {
  const { home } = sandbox()
  const secrets = fc.constantFrom(
    'pässwörd-PLANTED',
    'PLANTED first line\nPLANTED second line',
    'PLANTED"quoted\\',
  )
  const padding = fc.constantFrom(0, 30, 1990, 31_990).map((length) => '.'.repeat(length))
  let run = 0
  await fc.assert(
    fc.asyncProperty(
      secrets,
      padding,
      fc.array(fc.nat(50), { maxLength: 6 }),
      async (secret, before, cuts) => {
        const id = `server-${run++}`
        const stream = new PassThrough()
        new Log(home, id, secretParts([secret])).drain(stream)
        const bytes = Buffer.from(`${before}${secret} end`)
        const offsets = [0, ...cuts.map((cut) => before.length + cut).sort((a, b) => a - b), Infinity]
        offsets.slice(1).forEach((end, index) => stream.write(bytes.subarray(offsets[index], end)))
        await finished(stream.end())
        const logged = readLogs(home, id).map(({ text }) => text)
        expect(logged.join('\n')).toMatch(/^[.*…\n]+( e?n?d?…?)?$/)
      },
    ),
    { numRuns: 60 },
  )
})

test("a tool keeps its name when the user's env names it too", () => {
  const listing = {
    tools: [{ name: 'create_pull_request' }],
    resources: [{ uri: 'a://b', name: 'create_pull_request' }],
  }
  expect(hideSecrets(listing, ['create_pull_request'])).toEqual({
    ...listing,
    resources: [{ uri: 'a://b', name: '***' }],
  })
})

test("what follows a secret flag in the user's own arguments is hidden too", async () => {
  const server = userServer({
    command: 'node',
    args: ['--token', 'first-one', '--api-key=second-one', '--port', '8080'],
  })
  expect((await prepareProgram(server, sandbox())).secrets).toEqual(['first-one', 'second-one'])
})
