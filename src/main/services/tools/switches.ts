import { own, PlugboardError } from '../../base'
import { nameServers, normalRule, readCatalogue, unknownTool } from '../../gateway'
import { readSetup } from '../../settings'
import { editConfig, readConfig, type Home, type ToolPolicy } from '../../store'
import { layerPath, widerDenials, withRule, withToolOn } from './own-rule'

export function isBundleMcpEnabled(home: Home): boolean {
  return !readConfig(home).tools?.deny?.map(normalRule).includes('bundle-mcp')
}

/** Takes `bundle-mcp` out of `tools.deny`, or puts it in. */
export function setBundleMcpEnabled(home: Home, on: boolean): Promise<void> {
  return editPolicy(home, undefined, (policy) => ({ deny: withRule(policy.deny, 'bundle-mcp', !on) }))
}

/** For one agent, or else for all. Throws where a wider rule would go on denying the tool. */
export async function setToolEnabled(
  home: Home,
  name: string,
  on: boolean,
  agent?: string,
  workspace?: string,
): Promise<void> {
  // A rule must never name a tool whose name could still move.
  await nameServers(readSetup(home, workspace))
  const catalogue = readCatalogue(home, { agent, workspace })
  const tool = catalogue.routes.get(name)
  if (!tool) throw unknownTool(catalogue, name)
  const wider = on && widerDenials(catalogue.scope)(tool)
  if (wider) {
    throw new PlugboardError('denied', `${tool.name} cannot be switched on by itself. ${wider.reason}`, {
      hint: 'Change that rule first.',
    })
  }
  await editPolicy(home, catalogue.scope.agent, (policy) =>
    on ? withToolOn(policy, tool) : { deny: withRule(policy.deny, tool.name, true) },
  )
}

function editPolicy(
  home: Home,
  agent: string | undefined,
  change: (policy: ToolPolicy) => ToolPolicy,
): Promise<void> {
  return editConfig(home, (config) => {
    const before = (agent === undefined ? config : own(config.agents?.entries, agent))?.tools ?? {}
    const after = change(before)
    return (['allow', 'deny'] as const)
      .filter((key) => after[key] && after[key].length !== before[key]?.length)
      .map((key) => [[...layerPath(agent), key], after[key]])
  })
}
