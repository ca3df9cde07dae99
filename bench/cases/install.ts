// The local plugins of the corpus's largest marketplace, in one command, beside Codex's CLI.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { largestMarketplace, onFreshMachine } from '../support/machines'
import { compared, inTurns, measured, timed } from '../support/measure'
import { codex, plugboard, runOffline } from '../support/peers'

const ROUNDS = 5
const REPORT_PEAK =
  "process.on('exit', () => require('fs').writeFileSync('peak', `${process.resourceUsage().maxRSS}`))"

export default function measure() {
  return onFreshMachine(async ({ dir }) => {
    const { folder: marketplace, name: catalogue, names } = largestMarketplace(dir)

    const install = (machine, ...nodeOptions) => {
      const [node, cli] = plugboard()
      const args = ['plugins', 'install', ...names, '--marketplace', marketplace, '--yes', '--json']
      const { plugins } = JSON.parse(runOffline(machine, node, ...nodeOptions, cli, ...args))
      if (plugins.length !== names.length) throw new Error(`only ${plugins.length} plugins were installed`)
    }

    // Codex takes one plugin a call. One shell makes the calls, so that ours of starting them do not count.
    const installWithCodex = (machine) => {
      const [binary] = codex()
      runOffline(machine, binary, 'plugin', 'marketplace', 'add', marketplace, '--json')
      const ids = names.map((name) => `${name}@${catalogue}`)
      return timed(() =>
        runOffline(machine, 'sh', '-ec', 'for id; do "$0" plugin add "$id" --json; done', binary, ...ids),
      )
    }

    const [ours, theirs, copy] = await inTurns(
      ROUNDS,
      () => onFreshMachine((machine) => timed(() => install(machine))),
      () => onFreshMachine(installWithCodex),
      () =>
        onFreshMachine((machine) =>
          timed(() => runOffline(machine, 'cp', '-r', join(marketplace, 'plugins'), 'copy')),
        ),
    )
    const peakKiB = await onFreshMachine((machine) => {
      install(machine, '-r', join(machine.folder('probe', { 'peak.cjs': REPORT_PEAK }), 'peak.cjs'))
      return Number(readFileSync(join(machine.workspace, 'peak'), 'utf8'))
    })

    const work = `install ${names.length} plugins`
    return [
      compared(work, ours, { against: 'Codex', theirs, atLeast: 2 }),
      compared(work, ours, { against: 'cp -r', theirs: copy }),
      measured('peak memory', (peakKiB * 1024) / 1e6, { limit: 150, unit: 'MB' }),
    ]
  })
}
