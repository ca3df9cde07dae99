import { KIND_LABELS } from '../../../shared/labels'
import type { ComponentView, PluginView } from '../../../shared/views/plugin'
import type { Problem } from '../../../shared/views/problems'
import type { Setup } from '../../settings'
import { serverView } from '../plugins/components'
import { listPlugins } from '../plugins/list'
import { viewInstalled } from '../plugins/view'
import { checkReadiness } from '../readiness'

/** Plugins that are switched off cause none. */
export async function problemsOfPlugins(setup: Setup): Promise<Problem[]> {
  const troubled = (await listPlugins(setup.home, setup)).filter(
    ({ enabled, counts, diagnostics, automation }) =>
      enabled &&
      (diagnostics.length > 0 ||
        automation === 'held' ||
        counts.some(({ status }) => needsAttention(status))),
  )
  const ids = new Set(troubled.map(({ id }) => id))
  const views = await viewInstalled(
    setup,
    setup.plugins.filter(({ id }) => ids.has(id)),
  )
  return views.flatMap(problemsOf)
}

export async function problemsOfOwnServers({ home, mcpServers, lspServers }: Setup): Promise<Problem[]> {
  // One that replaces a bundle's server is reported with that plugin.
  const servers = [...mcpServers, ...lspServers].filter(
    ({ enabled, layer, standsFor }) => enabled && layer === 'user' && standsFor.length === 0,
  )
  return (await checkReadiness(home, servers))
    .map((readiness, index) => serverView(servers[index]!, readiness))
    .filter(({ status }) => needsAttention(status))
    .map((component) => ({ ...componentProblem(component), path: home.config, hint: undefined }))
}

const HELD: Problem = {
  severity: 'warning',
  code: 'automation-held',
  message: 'Its automation has changed, and is held until you switch it on again.',
}

const needsAttention = (status: string): boolean => status === 'needs-setup' || status === 'broken'

function problemsOf({ id, name, displayName, components, diagnostics, automation }: PluginView): Problem[] {
  const faults = diagnostics.filter(({ severity }) => severity !== 'info')
  const isReported = ({ reason = '' }: ComponentView): boolean =>
    faults.some(({ message }) => message.includes(reason))
  const parts = components
    .filter(
      (component) =>
        needsAttention(component.status) && component.enabled !== false && !isReported(component),
    )
    .map(componentProblem)
  return [...faults, ...parts, ...(automation === 'held' ? [HELD] : [])].map((problem) => ({
    ...problem,
    plugin: { id, name, displayName },
  }))
}

function componentProblem(component: ComponentView): Problem {
  const { kind, name, status, reason, path } = component
  const isBroken = status === 'broken'
  return {
    severity: isBroken ? 'error' : 'warning',
    code: isBroken ? 'broken' : 'needs-setup',
    message: `${KIND_LABELS[kind].replace(/^./, (first) => first.toUpperCase())} “${name}”: ${reason}`,
    path,
    hint: isBroken ? 'Update the plugin, or tell its author.' : undefined,
    component,
  }
}
