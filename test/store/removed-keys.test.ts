import { expect, test } from 'vitest'
import { getConfig, setConfig } from '../../src/main/services/config'
import { listRemovedKeys, restoreKey } from '../../src/main/services/removed-keys'
import { configOf } from '../support/plugins'
import { sandbox } from '../support/sandbox'

const NOTES = { command: 'node', env: { API_KEY: 'made-up-key' } }

test('a removed key comes back unmasked, beside what was added since', async () => {
  const machine = sandbox()
  await setConfig(machine.home, 'mcp.servers.notes', NOTES)
  await machine.json('config', 'unset', 'mcp.servers')
  await setConfig(machine.home, 'mcp.servers.later', { command: 'sh' })
  expect(JSON.stringify(await machine.json('config', 'restore'))).not.toContain('made-up-key')
  expect(configOf(machine).mcp.servers).toEqual({ later: { command: 'sh' }, notes: NOTES })
  expect(await machine.failure('config', 'restore')).toMatchObject({ code: 'not-removed' })
})

test('it replaces no value that was set since', async () => {
  const { home } = sandbox()
  for (const value of ['full', undefined, 'minimal']) await setConfig(home, 'tools.profile', value)
  await expect(restoreKey(home)).rejects.toMatchObject({ code: 'key-in-use' })
  expect([getConfig(home, 'tools.profile').value, listRemovedKeys(home)]).toEqual([
    'minimal',
    ['tools.profile'],
  ])
})
