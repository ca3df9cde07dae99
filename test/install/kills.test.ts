import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runDoctor } from '../../src/main/services/doctor/run-doctor'
import { setPinned } from '../../src/main/services/install/versions'
import { tryFileLock } from '../../src/main/store/lock'
import { CLI } from '../support/environment'
import { createMachine } from '../support/machine'
import { stateOf, storeWithHistory } from './store-state'
import { namesIn } from '../support/plugins'

const KILLS_EACH = 67
const KILL_SWITCH = join(import.meta.dirname, 'kill-switch.cjs')

/** Runs a command, killed by itself before step `at`, or from outside a moment after step `after`. */
async function run({ env }, args, { at = 0, after = Infinity } = {}) {
  const child = spawn(process.execPath, ['-r', KILL_SWITCH, CLI, ...args], {
    env: { ...env, KILL_AT: String(at) },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let steps = 0
  child.stderr.on('data', (chunk) => {
    steps += String(chunk).split('\n').length - 1
    if (steps >= after) child.kill('SIGKILL')
  })
  const [, signal] = await once(child, 'close')
  return { steps, killed: signal === 'SIGKILL' }
}

test.concurrent.for(['install', 'update', 'replace', 'uninstall'])(
  `%s, killed before each of its writes and at random, leaves the old state or the new`,
  { timeout: 600_000 },
  async (name, { onTestFinished }) => {
    const machine = createMachine()
    onTestFinished(machine.remove)
    const { home } = machine
    const { commands, restore } = await storeWithHistory(machine)
    const before = stateOf(home)
    // The first run after a build takes steps that no later one does.
    await run(machine, commands[name])
    restore()
    const { steps } = await run(machine, commands[name])
    const after = stateOf(home)
    expect(after).not.toEqual(before)

    const random = fc.sample(fc.integer({ min: 1, max: steps }), 10 * KILLS_EACH)
    const outcomes = new Set()
    for (let kills = 0, round = 0; kills < Math.max(KILLS_EACH, steps + 10); round++) {
      restore()
      const { killed } = await run(
        machine,
        commands[name],
        round < steps ? { at: round + 1 } : { after: random[round] },
      )
      kills += Number(killed)
      const state = stateOf(home)
      expect(state).toBeOneOf([before, after])
      outcomes.add(JSON.stringify(state))

      const release = tryFileLock(join(home.dir, 'store.lock'))
      expect(release).toBeDefined()
      release()
      // Doctor and the next change take turns at being the first to meet what was left.
      if (round % 2) await setPinned(home, 'bystander', true)
      const { findings } = await runDoctor(home, { fix: true })
      expect(findings.filter(({ severity }) => round % 2 || severity !== 'info')).toEqual([])
      expect(stateOf(home)).toEqual(state)
      expect(namesIn(home.dir, 'plugins')).toEqual(state.map(({ id }) => id).sort())
    }
    expect(outcomes.size).toBe(2)
  },
)
