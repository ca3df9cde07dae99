import { tally } from '../../../shared/components'
import { isOn, reachIn, shownStatus, withoutIdleRoutes, type PluginReach } from '../../../shared/reach'
import { readSetup } from '../../settings'
import type { Home } from '../../store'
import { listTools } from '../tools/list'
import { viewInstalled } from './view'

/** How far these plugins, or all, get in the connected agents. Unlike the list, it reads each one's record of parts. */
export async function viewReach(home: Home, ids?: string[], project?: string): Promise<PluginReach[]> {
  const setup = readSetup(home, project)
  const wanted = ids && new Set(ids)
  const views = await viewInstalled(
    setup,
    setup.plugins.filter(({ id }) => wanted?.has(id) ?? true),
  )
  const hasTools = views.some(({ toolCount }) => toolCount > 0)
  const tools = hasTools ? listTools(home, { workspace: project }).sources.flatMap(({ tools }) => tools) : []
  const denied = new Set(tools.flatMap(({ name, enabled }) => (enabled ? [] : name)))

  return views.map((view) => {
    const parts = view.components.filter(isOn).map((part) => withoutIdleRoutes(view, part))
    const agents = Object.keys(view.agentNames ?? {}).map((agent) => {
      const { status, whole, total, ownCopy } = reachIn(view, agent)
      return [agent, { status, whole, total, ownCopy }] as const
    })
    return {
      id: view.id,
      counts: tally(parts.map((part) => ({ ...part, status: shownStatus(part) }))),
      toolCount: parts.flatMap(({ tools = [] }) => tools).filter((name) => !denied.has(name)).length,
      partsOff: view.components.length - parts.length,
      agents: Object.fromEntries(agents),
    }
  })
}
