// Handing the corpus's largest marketplace to real agents, beside their own ways of getting it.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'smol-toml'
import { everything } from '../../test/gateway/servers'
import { writeFiles } from '../../test/support/environment'
import { AGENTS, idOf, installAgent, runAgent } from '../../test/support/real-agents'
import { largestMarketplace, onFreshMachine } from '../support/machines'
import { compared, inTurns, measured, timed } from '../support/measure'
import { claude, peerFile, plugboard, runOffline } from '../support/peers'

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

function codexStart(marketplace) {
  return onFreshMachine((ours) =>
    onFreshMachine(async (direct) => {
      await ours.json('config', 'set', 'mcp.servers', JSON.stringify(SERVERS))
      await ours.json('mcp', 'probe')
      install(ours, marketplace)
      await ours.json('agents', 'connect', 'codex')
      const tables = Object.entries(SERVERS).map(
        ([name, { command, args }]) =>
          `[mcp_servers.${name}]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\n`,
      )
      writeFiles(direct.userHome, { '.codex/config.toml': tables.join('') })

      const start = (machine) => async () => (await runAgent(machine, 'codex')).first.afterMs
      await inTurns(1, start(ours), start(direct))
      const [through, theirs] = await inTurns(7, start(ours), start(direct))

      // The floor: the same plugins, with no server at all.
      const config = join(ours.userHome, '.codex/config.toml')
      writeFileSync(config, stringify({ ...parse(readFileSync(config, 'utf8')), mcp_servers: {} }))
      const [floor] = await inTurns(7, start(ours))
      const beside = { against: 'the servers directly', theirs }
      return [
        compared('Codex to its first request, 20 servers and the plugins', through, {
          ...beside,
          atLeast: 10,
        }),
        compared('the same with the plugins and no server', floor, beside),
      ]
    }),
  )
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
  const [time, floor] = await inTurns(
    3,
    () => onFreshMachine(ours),
    () => onFreshMachine(copy),
  )
  const beside = { against: 'plugins add, for three', theirs: await onFreshMachine(theirs) }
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
