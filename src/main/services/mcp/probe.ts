import type { Task } from '../../../shared/views/common'
import type { ProbeResult } from '../../../shared/views/servers'
import { attempt, describeError, PlugboardError, unlessAborted } from '../../base'
import type { McpServer } from '../../bundles'
import { exposedToolNames, layersFor, nameServers, policyOf } from '../../gateway'
import { McpPool } from '../../mcp'
import { readSetup, type Effective, type Setup } from '../../settings'
import type { Home } from '../../store'
import { readNames, spellPrefix } from '../../tool-names'
import { forgetFailures } from '../gateway/control'
import { findServer, matchServer } from './find-server'
import { viewServers } from './list'

type Server = Effective<McpServer>

/**
 * Starts each server, asks what it offers and stops it again. `names` are servers' or plugins'; none means
 * all. A server that fails is a result, not an error.
 */
export async function probeServers(
  home: Home,
  names: string[] = [],
  task: Task = {},
  workspace?: string,
): Promise<ProbeResult[]> {
  const setup = readSetup(home, workspace)
  return probe(setup, choose(setup, names), task)
}

export async function probe(
  setup: Setup,
  servers: Server[],
  { signal, onProgress }: Task,
): Promise<ProbeResult[]> {
  const pool = new McpPool({ home: setup.home, workspace: setup.workspace })
  let done = 0
  const listing = Promise.all(
    servers.map(async (server) => {
      const began = Date.now()
      const outcome = await attempt(() => pool.list(server))
      if (!signal?.aborted)
        onProgress?.({ message: `Checked ${server.spec.name}`, done: ++done, total: servers.length })
      return { outcome, durationMs: Date.now() - began }
    }),
  )
  const outcomes = await unlessAborted(listing, signal).finally(() => pool.close())

  const working = servers.filter((_, index) => 'value' in outcomes[index]!.outcome)
  await forgetFailures(
    setup.home,
    working.map(({ id }) => id),
  )
  await nameServers(setup)
  const toolNames = exposedToolNames(setup)
  return (await viewServers(setup, servers)).map((view, index) => {
    const { outcome, durationMs } = outcomes[index]!
    const offered = 'value' in outcome ? outcome.value : undefined
    return {
      ...view,
      ok: offered !== undefined,
      tools: (offered && toolNames.get(view.id)) ?? [],
      prompts: offered?.prompts.map(({ name }) => name) ?? [],
      resourceCount: offered?.resources.length ?? 0,
      durationMs,
      error: 'error' in outcome ? describeError(outcome.error) : undefined,
    }
  })
}

function choose(setup: Setup, names: string[]): Server[] {
  const policy = policyOf(layersFor(setup))
  const { prefixes } = readNames(setup.home)
  const isDenied = ({ id, spec }: Server): boolean =>
    policy.deniesServer(prefixes.get(id) ?? spellPrefix(spec.name))
  const runnable = setup.mcpServers.filter((server) => server.enabled && !isDenied(server))
  if (names.length === 0) return runnable

  const chosen = names.flatMap((name) => {
    const plugin = setup.plugins.find(({ id }) => id === name || id.startsWith(`${name}@`))
    const named = matchServer(setup.mcpServers, name)
    // A plugin and its server often share a name; the plugin then stands for all of its servers.
    if (plugin && (!named || named.owners.includes(plugin.id))) {
      return runnable.filter(({ owners }) => owners.includes(plugin.id))
    }
    const server = findServer(setup, name)
    if (runnable.includes(server)) return server
    const why = server.enabled ? 'Your tool policy denies all of its tools' : 'It is switched off'
    throw new PlugboardError('switched-off', `${server.id} was not started. ${why}.`)
  })
  return [...new Set(chosen)]
}
