// A handover that is killed at any step leaves nothing that the next one does not put right.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { snapshot } from '../agents/support'
import { markdown } from '../support/agent'
import { CLI } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { installKit } from './fixture'

const KILL_SWITCH = join(import.meta.dirname, '../install/kill-switch.cjs')

const FILES = {
  '.claude-plugin/plugin.json': { name: 'kit' },
  'commands/go.md': markdown({ description: 'Go' }, 'It is !`date`.'),
  'hooks/hooks.json': { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } },
}

test.for([
  ['switching automation on, and then withdrawn', 'approve kit --automation', 'approve kit --no-automation'],
  ['a first handover, and then repeated', 'enable kit', 'enable kit', 'disable kit'],
])('%s, leaves the folder whole', { timeout: 300_000 }, async ([, killed, next, first]) => {
  const machine = sandbox()
  const { userHome, env, home } = machine
  const [extensions, saved] = [join(userHome, '.gemini/extensions'), join(machine.dir, 'saved')]
  await installKit(machine, [], FILES)
  await machine.json('agents', 'connect', 'gemini')
  const files = () => Object.entries(snapshot(extensions)).filter(([, text]) => text)
  const whole = files()
  if (first) await machine.json('plugins', ...first.split(' '))
  cpSync(userHome, saved, { recursive: true })

  for (let step = 1; ; step++) {
    const program = ['-r', KILL_SWITCH, CLI, 'plugins', ...killed.split(' ')]
    const { signal } = spawnSync(process.execPath, program, { env: { ...env, KILL_AT: String(step) } })
    await machine.json('plugins', ...next.split(' '))
    expect(files(), `killed before step ${step}`).toEqual(whole)
    expect(existsSync(join(home.dir, 'recovered'))).toBe(false)
    if (!signal) return expect(step).toBeGreaterThan(5)
    rmSync(userHome, { recursive: true })
    cpSync(saved, userHome, { recursive: true })
  }
})
