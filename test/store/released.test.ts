import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { isHeld, skillText } from '../install/support'
import { connectGateway } from '../support/gateway'
import { layReleasedState } from '../support/released'
import { sandbox } from '../support/sandbox'

function releasedMachine() {
  const machine = sandbox({ PLUGBOARD_SECRETS: 'file' })
  layReleasedState(machine)
  return { ...machine, inspect: async (id) => (await machine.json('plugins', 'inspect', id)).plugins[0] }
}

test('the plugins of 0.1.0 keep their switches, approvals, sign-ins and trust', async () => {
  const { json, inspect, userHome } = releasedMachine()
  const { plugins } = await json('plugins', 'list')
  expect(Object.fromEntries(plugins.map(({ id, enabled }) => [id, enabled]))).toEqual({
    'docs@lab': true,
    held: true,
    'kit@lab': true,
    linked: true,
    off: false,
  })
  expect([isHeld(await inspect('kit')), isHeld(await inspect('held'))]).toEqual([false, true])
  expect((await json('mcp', 'list')).servers.find(({ name }) => name === 'docs').signedIn).toBe('file')
  const { settings } = await json('settings', 'show', '--workspace', join(userHome, 'project'))
  expect(settings.mcpServers.local.command).toBe('node')
  expect((await json('doctor')).findings).toEqual([])
})

test('a server of 0.1.0 gets its secret and its option, under its name and policy', async () => {
  const machine = releasedMachine()
  // Its server is long gone, and another test may have the port.
  await machine.json('plugins', 'disable', 'docs')
  const gateway = await connectGateway(machine, { agent: 'claude-code' })
  onTestFinished(gateway.close)
  expect((await gateway.toolNames()).filter((name) => name.startsWith('main__'))).toEqual(['main__values'])
  expect(await gateway.text('main__values')).toBe(`north ${'made-up-token'.length}`)
})

test('an earlier version of 0.1.0 comes back approved, and its team file brings the later one again', async () => {
  const { json, inspect, userHome, home } = releasedMachine()
  const team = join(userHome, 'team.json')
  expect(await json('sync', team, '--check')).toMatchObject({ inSync: true })
  expect((await json('plugins', 'update', '--check')).checks.map(({ state }) => state)).not.toContain(
    'available',
  )

  const [earlier] = (await json('plugins', 'rollback', 'kit')).plugins
  expect([skillText(earlier), isHeld(earlier)]).toEqual(['one', false])
  expect(await json('sync', team, '--yes')).toMatchObject({ inSync: true })
  expect(skillText(await inspect('kit'))).toBe('two')
  expect(readFileSync(join(home.dir, 'data/kit@lab/notes.txt'), 'utf8')).toBe('Mine\n')
})

test('an agent that 0.1.0 connected gets its config back', async () => {
  const { json, userHome } = releasedMachine()
  await json('agents', 'disconnect', 'codex')
  expect(readFileSync(join(userHome, '.codex/config.toml'), 'utf8')).toBe('# Mine\n')
})
