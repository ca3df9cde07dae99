// Handing the corpus's largest marketplace to real agents, beside their own ways of getting it.
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { everything } from '../../test/gateway/servers'
import { writeFiles } from '../../test/support/environment'
import { createMachine } from '../../test/support/machine'
import { AGENTS, idOf, installAgent, runAgent } from '../../test/support/real-agents'
import { largestMarketplace, onFreshMachine } from '../support/machines'
import { compared, inTurns, measured, timed } from '../support/measure'
import { claude, codex, peerFile, plugboard, runOffline } from '../support/peers'
import { replayServers } from '../support/replay'

const SERVERS = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`demo-${index}`, everything]))

export default function measure() {
  AGENTS.forEach(installAgent)
  return onFreshMachine(async ({ dir }) => {
    const marketplace = largestMarketplace(dir)
    return [await codexStart(marketplace), await handOver(marketplace), await context(marketplace)].flat()
  })
}

const install = (machine, { names, folder }) =>
  runOffline(machine, ...plugboard(), 'plugins', 'install', ...names, '--marketplace', folder)

async function codexStart(marketplace) {
  const machines = Array.from({ length: 4 }, () => createMachine())
  const [ours, direct, ...floors] = machines
  try {
    await ours.json('config', 'set', 'mcp.servers', JSON.stringify(SERVERS))
    await ours.json('mcp', 'probe')
    install(ours, marketplace)
    await ours.json('agents', 'connect', 'codex')
    giveCodex(direct, SERVERS)
    // The floors have nothing of Plugboard: Codex installs the plugins, and its one server does no work.
    for (const [index, replay] of (await replayServers(ours, 'codex')).entries()) {
      giveCodex(floors[index], { replay })
      installInCodex(floors[index], marketplace)
    }

    const starts = machines.map((machine) => async () => (await runAgent(machine, 'codex')).first.afterMs)
    await inTurns(1, ...starts)
    const [through, theirs, onNode, onSdk] = await inTurns(7, ...starts)
    const beside = { against: 'the servers directly', theirs }
    return [
      compared('Codex to its first request, 20 servers and the plugins', through, { ...beside, atLeast: 10 }),
      compared("Codex's own install of them, and an idle server on the SDK", onSdk, beside),
      compared('the same with an idle server on bare Node', onNode, beside),
    ]
  } finally {
    for (const machine of machines) machine.remove()
  }
}

function giveCodex(machine, servers) {
  writeFiles(machine.userHome, { '.codex/config.toml': stringify({ mcp_servers: servers }) })
}

function installInCodex(machine, { name, names, folder }) {
  runOffline(machine, ...codex(), 'plugin', 'marketplace', 'add', folder, '--json')
  for (const plugin of names) runOffline(machine, ...codex(), 'plugin', 'add', `${plugin}@${name}`, '--json')
}

async function handOver(marketplace) {
  const ours = (machine) => {
    for (const agent of AGENTS) runOffline(machine, ...plugboard(), 'agents', 'connect', idOf(agent))
    return timed(() => install(machine, marketplace))
  }
  // It finds the agents that it knows on the PATH.
  const theirs = (machine) => {
    const bin = join(machine.dir, 'bin')
    mkdirSync(bin)
    for (const agent of ['claude', 'codex', 'copilot']) symlinkSync(installAgent(agent), join(bin, agent))
    Object.assign(machine.env, { DO_NOT_TRACK: '1', PATH: `${bin}:${machine.env.PATH}` })
    const program = peerFile('plugins@1.3.4', '.bin/plugins')
    return timed(() => runOffline(machine, process.execPath, program, 'add', marketplace.folder, '--yes'))
  }
  // The floor: only copying the files that this leaves.
  const copy = (machine) => {
    ours(machine)
    return timed(() => runOffline(machine, 'cp', '-r', machine.userHome, join(machine.dir, 'copy')))
  }
  const [time, floor, peer] = await inTurns(
    3,
    () => onFreshMachine(ours),
    () => onFreshMachine(copy),
    () => onFreshMachine(theirs),
  )
  const beside = { against: 'plugins add, for three', theirs: peer }
  const work = `install ${marketplace.names.length} plugins and hand them to five agents`
  return [compared(work, time, { ...beside, atLeast: 50 }), compared('cp -r of the result', floor, beside)]
}

async function context(marketplace) {
  const addedBy = (agent, prepare) =>
    onFreshMachine(async (machine) => {
      const bare = (await runAgent(machine, agent)).first.bytes
      await prepare(machine)
      return ((await runAgent(machine, agent)).first.bytes - bare) / 1000
    })
  const rows = []
  for (const agent of AGENTS) {
    const added = await addedBy(agent, (machine) => {
      install(machine, marketplace)
      return machine.json('agents', 'connect', idOf(agent))
    })
    rows.push(measured(`context that they add in ${agent}`, added, { limit: 24, unit: 'KB' }))
  }
  const natively = await addedBy('claude', (machine) => {
    runOffline(machine, ...claude(), 'plugin', 'marketplace', 'add', marketplace.folder)
    const settings = JSON.parse(readFileSync(join(machine.userHome, '.claude/settings.json'), 'utf8'))
    const enabledPlugins = Object.fromEntries(
      marketplace.names.map((name) => [`${name}@${marketplace.name}`, true]),
    )
    writeFiles(machine.userHome, { '.claude/settings.json': { ...settings, enabledPlugins } })
  })
  return [
    ...rows,
    measured('context that they add when Claude Code has them itself', natively, { unit: 'KB' }),
  ]
}
