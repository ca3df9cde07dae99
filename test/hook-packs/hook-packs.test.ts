import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readLog } from '../../src/main/activity/log'
import { connectAgent, installBundle, markdown } from '../support/agent'
import { isAlive } from '../support/processes'
import { sandbox } from '../support/sandbox'

const pack = (name, events, handler, { file = 'handler.js', ...more } = {}) => ({
  [`hooks/${name}/HOOK.md`]: markdown({ name, metadata: { openclaw: { events, ...more } } }),
  [`hooks/${name}/${file}`]: handler,
})
const RECORDER = `
  import { appendFileSync } from 'node:fs'
  export default (event) =>
    appendFileSync(process.env.PLUGIN_DATA + '/events', JSON.stringify({ ...event, pid: process.pid }) + '\\n')`
const SKILL = { 'skills/tidy/SKILL.md': markdown({ description: 'Tidy.' }, 'A private result.') }

function recorded(machine) {
  const file = join(machine.home.dir, 'data/kit/events')
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : []
  return lines.map((line) => JSON.parse(line))
}
const namesOf = (events) => events.map(({ type, action }) => `${type}:${action}`)
const logOf = (machine) =>
  readLog(machine.home, 'kit', 200)
    .map(({ text }) => text)
    .join('\n')

test("a pack gets a gateway's events in order, with names and outcomes but no arguments or results", async () => {
  const machine = sandbox()
  await installBundle(machine, 'kit', {
    ...SKILL,
    ...pack('record', ['gateway', 'command:new', 'tool'], RECORDER),
    'settings.json': { tone: 'dry' },
  })
  const { ask, refusal, client } = await connectAgent(machine, { agent: 'codex' })
  await ask('skills_read', { name: 'tidy', arguments: 'a private argument' })
  await refusal('skills_read', { name: 'none' })
  await expect.poll(() => recorded(machine).length).toBe(6)
  await client.close()

  await expect.poll(() => recorded(machine).length).toBe(7)
  const events = recorded(machine)
  const call = ['tool:before', 'tool:after']
  expect(namesOf(events)).toEqual(['gateway:startup', 'command:new', ...call, ...call, 'gateway:shutdown'])
  expect(events[3].context).toEqual({
    agentId: 'codex',
    workspaceDir: machine.workspace,
    settings: { tone: 'dry' },
    toolName: 'skills_read',
    outcome: 'ok',
    durationMs: expect.any(Number),
  })
  expect(events[5].context.outcome).toBe('error')
  expect(JSON.stringify(events)).not.toContain('private')
  expect(new Set(events.map(({ pid, sessionKey }) => pid + sessionKey)).size).toBe(1)
  await expect.poll(() => isAlive(events[0].pid)).toBe(false)
})

test('a restart is announced, and switching the plugin off ends its process', async () => {
  const machine = sandbox()
  await installBundle(machine, 'kit', { ...SKILL, ...pack('record', ['gateway'], RECORDER) })
  await (await connectAgent(machine)).toolNames()
  await expect.poll(() => recorded(machine).length).toBe(1)

  await machine.json('gateway', 'restart')
  await expect
    .poll(() => namesOf(recorded(machine)))
    .toEqual(['gateway:startup', 'gateway:pre-restart', 'gateway:startup'])
  await machine.json('plugins', 'disable', 'kit')
  await expect.poll(() => recorded(machine).some(({ pid }) => isAlive(pid))).toBe(false)
})

test('handlers that throw, exit or hang stop neither calls nor other packs, and are logged', async () => {
  const machine = sandbox()
  await installBundle(machine, 'kit', {
    ...SKILL,
    ...pack('exits', ['tool:before'], 'export default () => process.exit(4)'),
    ...pack(
      'hangs',
      ['tool:before'],
      'export default () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
    ),
    ...pack('throws', ['tool:before'], 'export default async () => { throw new Error("no luck") }'),
    ...pack('record', ['tool:before'], RECORDER),
  })
  const { ask } = await connectAgent(machine)
  for (const query of ['one', 'two']) expect(await ask('skills_search', { query })).toContain('No skill')
  expect(logOf(machine)).not.toContain('hangs failed')

  await expect.poll(() => recorded(machine).length).toBe(2)
  await expect
    .poll(() => logOf(machine), { timeout: 40_000 })
    .toContain('hangs failed on tool:before: It ran past its limit')
  const log = logOf(machine)
  expect(log.match(/exits failed on tool:before: Its process exited with code 4/g)).toHaveLength(2)
  expect(log).toContain('throws failed on tool:before: no luck')
  expect(log).toContain('record handled tool:before')
})

test('emit runs TypeScript, ES modules and CommonJS, and leaves the bundle as it was', async () => {
  const machine = sandbox({ PRIVATE_TOKEN: 'hush' })
  const events = ['command', 'message:sent']
  const typed = `
    import { Tone } from './tone'
    export const onEvent = (event: { action: string; context: { to: string }; timestamp: Date; messages: unknown[] }) => {
      console.log('printed https://host.invalid/?key=hush')
      event.messages.push(Tone.Dry, event.action, event.context.to, event.timestamp instanceof Date)
    }`
  const { root } = await installBundle(machine, 'kit', {
    ...pack('a-typed', events, typed, { file: 'handler.ts', export: 'onEvent' }),
    'hooks/a-typed/tone.ts': "export enum Tone { Dry = 'dry' }",
    ...pack(
      'b-module',
      events,
      'export default (event) => event.messages.push(process.env.PRIVATE_TOKEN ?? "unset")',
    ),
    ...pack(
      'c-common',
      events,
      'module.exports = (event) => { setInterval(() => {}, 1e3); event.messages.push("cjs") }',
    ),
    ...pack('d-unnamed', events, 'export const other = 1'),
    ...pack('e-unparsed', events, 'export default ('),
  })
  const before = readdirSync(root, { recursive: true })

  const { results } = await machine.json('hooks', 'emit', 'message:sent', '--context', '{"to":"all"}')
  expect(results).toMatchObject([
    { ok: true, messages: ['dry', 'sent', 'all', 'true'] },
    { ok: true, messages: ['unset'] },
    { ok: true, messages: ['cjs'] },
    { ok: false, error: expect.stringContaining('"default" export is not a function') },
    { ok: false, error: expect.stringContaining('handler.js') },
  ])
  expect((await machine.run('hooks', 'logs', 'kit')).stdout).toContain(
    'printed https://host.invalid/?key=***',
  )
  expect(readdirSync(root, { recursive: true })).toEqual(before)
})

test('nothing runs before approval, and JSON hooks and packs for foreign events never do', async () => {
  const machine = sandbox()
  const marker = join(machine.dir, 'ran')
  const files = {
    ...SKILL,
    ...pack('record', ['command:new'], RECORDER),
    ...pack('foreign', ['message:received'], RECORDER),
    'hooks/hooks.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${marker}` }] }] },
    },
  }
  await installBundle(machine, 'kit', files, [])
  const statuses = async () =>
    (await machine.json('hooks', 'list')).hooks.map(({ name, status }) => `${name} ${status}`)
  expect(await statuses()).toEqual(['record needs-setup', 'foreign not-run'])
  expect((await machine.json('hooks', 'emit', 'command:new')).results).toEqual([])

  await machine.json('plugins', 'approve', 'kit', '--yes')
  expect(await statuses()).toEqual(['record works', 'foreign not-run'])
  expect((await machine.json('hooks', 'emit', 'message:received')).results).toEqual([])
  await (await connectAgent(machine)).toolNames()
  await expect.poll(() => namesOf(recorded(machine))).toEqual(['command:new'])
  expect(existsSync(marker)).toBe(false)
})

test('emit names what is wrong with its input', async () => {
  const machine = sandbox()
  expect(await machine.failure('hooks', 'emit', 'two words')).toMatchObject({ code: 'usage' })
  expect(await machine.failure('hooks', 'emit', 'a:b', '--context', '[]')).toMatchObject({ code: 'usage' })
  expect(await machine.failure('hooks', 'emit', 'a:b', '--workspace', 'none')).toMatchObject({
    code: 'not-found',
  })
})

test('a handler gets the secrets of the settings, and its log does not', async () => {
  const machine = sandbox()
  const handler = `export default ({ context: { settings }, messages }) => {
    console.log(JSON.stringify(settings))
    messages.push(settings.env.KEY, settings.env.KEY.toUpperCase())
  }`
  await installBundle(machine, 'kit', pack('print', ['command'], handler))
  await machine.json('config', 'set', 'settings', '{"env":{"KEY":"hush-1"},"apiKey":"hush-2","tone":"plain"}')
  const { results } = await machine.json('hooks', 'emit', 'command:new')
  expect(results[0].messages).toEqual(['***', 'HUSH-1'])
  expect(logOf(machine)).toContain('"tone":"plain"')
  expect(logOf(machine)).not.toContain('hush')
})
