import type { JsonObject } from '../base'
import type { Setup } from './model'

const NARROWEST_FIRST = ['minimal', 'messaging', 'coding', 'full']

/** The layers of `tools` as one value to show. All are enforced, so a later one never hides a stricter one. */
export function effectivePolicy({ policies }: Setup): { tools: JsonObject; sources: Record<string, string> } {
  const tools: JsonObject = {}
  const sources: Record<string, string> = {}
  const set = (key: string, value: unknown, layer: string): void => {
    tools[key] = value
    sources[`tools.${key}`] = layer
  }
  const denied = new Set<string>()
  const deniers = new Set<string>()

  for (const { source, policy } of policies) {
    const layer = source.startsWith('workspace') ? 'workspace' : 'user'
    const { profile, allow, deny, mode } = policy
    const narrower = NARROWEST_FIRST.find((name) => name === profile || name === tools.profile)
    if (narrower !== tools.profile) set('profile', narrower, layer)
    // Two lists of patterns cannot be written as one.
    if (allow?.length) set(tools.allow ? `allow (${source})` : 'allow', allow, layer)
    if (deny?.length) {
      for (const rule of deny) denied.add(rule)
      set('deny', [...denied], [...deniers.add(layer)].join(', '))
    }
    if (mode) set('mode', mode, layer)
  }
  return { tools, sources }
}
