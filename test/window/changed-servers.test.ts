import { expect, test } from 'vitest'
import { addPastedServers } from '../../src/main/services/mcp/add-pasted'
import { changeServer, showServerEntry } from '../../src/main/services/mcp/change'
import { configure } from '../gateway/servers'
import { configOf } from '../support/plugins'
import { sandbox } from '../support/sandbox'

function withEntry(entry) {
  const machine = sandbox()
  configure(machine, { mine: entry })
  return {
    shown: showServerEntry(machine.home, 'mine'),
    save: (edited) => changeServer(machine.home, 'mine', JSON.stringify(edited)),
    paste: (entry) =>
      addPastedServers(machine.home, { json: JSON.stringify(entry), name: 'mine', replace: true }),
    stored: () => configOf(machine).mcp.servers.mine,
  }
}

test('hidden values stay with their names and flags when the rest changes', async () => {
  const { shown, save, stored } = withEntry({
    command: 'node',
    args: ['--token', 'first', '--password', 'second', '--token', 'third'],
    env: { KEPT: 'fourth', CHANGED: 'fifth', DROPPED: 'sixth' },
  })
  expect(JSON.stringify(shown)).not.toMatch(/first|second|third|th"/)
  await save({
    command: 'deno',
    args: ['run', '--password', '***', '--token', '***', '--token', '***'],
    env: { KEPT: '***', CHANGED: 'new' },
  })
  expect(stored()).toEqual({
    command: 'deno',
    args: ['run', '--password', 'second', '--token', 'first', '--token', 'third'],
    env: { KEPT: 'fourth', CHANGED: 'new' },
  })
})

test.each([
  ['url', { url: 'http://127.0.0.1/b?other=***' }],
  ['Renamed', { headers: { Renamed: '***' } }],
  ['args', { url: undefined, command: 'node', args: ['--token', '***'] }],
])('a mask is never saved in place of a value: %s', async (key, change) => {
  const entry = { url: 'http://127.0.0.1/a?key=first', headers: { Key: 'second' } }
  const { shown, save, stored } = withEntry(entry)
  await expect(save({ ...shown, ...change })).rejects.toThrow(`\`${key}\` holds`)
  await save(shown)
  expect(stored()).toEqual(entry)
})

test('a redacted entry that is pasted does not replace the real one', async () => {
  const entry = { command: 'node', env: { KEY: 'first' } }
  const { shown, paste, stored } = withEntry(entry)
  await expect(paste(shown)).rejects.toThrow('hidden value')
  expect(stored()).toEqual(entry)
})
