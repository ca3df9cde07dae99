import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isAlive } from '../support/processes'
import { openPool, STUB, userServer } from './support/servers'

test('each call gets its own answer or an error, and no process is left, whatever happens meanwhile', async () => {
  const { pool, call, dir } = openPool()
  const PIDS = join(dir, 'pids')
  const args = ['-c', 'echo $$ >> "$PIDS"; exec "$0" "$1"', process.execPath, STUB]
  const define = (id, VERSION) => userServer({ command: 'sh', args, env: { PIDS, VERSION } }, id)
  const servers = ['a', 'b', 'c'].map((id) => define(id, 'first'))
  const upsets = {
    crash: (index) => call(servers[index], 'crash'),
    stop: (index) => pool.stop(servers[index].id),
    restart: (index) => pool.restart(servers[index]),
    list: (index) => pool.list(servers[index]),
    replace: (index, step) =>
      pool.sync(Object.assign(servers, { [index]: define(servers[index].id, `version-${step}`) })),
  }
  const plan = fc.sample(fc.tuple(fc.constantFrom(...Object.values(upsets)), fc.nat(2), fc.nat(120)), 50)

  const underWay = []
  const outcomes = []
  for (const [step, [upset, index, pauseMs]] of plan.entries()) {
    for (const server of servers) {
      const sent = { step, id: server.id }
      const check = (answer) => (isDeepStrictEqual(answer, sent) ? 'answered' : 'mixed up')
      outcomes.push(call(server, 'echo', sent).then(check, ({ code }) => code))
    }
    underWay.push(Promise.allSettled([upset(index, step)]))
    await sleep(pauseMs)
  }
  const kinds = new Set(await Promise.all(outcomes))
  await Promise.all(underWay)
  expect(kinds).toContain('answered')
  expect(['answered', 'server-exited', 'server-stopped']).toEqual(expect.arrayContaining([...kinds]))

  await pool.close()
  const pids = readFileSync(PIDS, 'utf8').trim().split('\n').map(Number)
  expect(pids.length).toBeGreaterThan(servers.length)
  expect(pids.filter(isAlive)).toEqual([])
})
