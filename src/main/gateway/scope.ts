import { own } from '../base/json'
import type { Effective, Setup } from '../settings/model'
import type { Scope } from './provider'

/** Whom a gateway serves. */
export interface Audience {
  agent?: string
  workspace?: string
}

/** The setup with whatever is withheld from this agent switched off. */
export function scopeOf(setup: Setup, given?: string): Scope {
  // An id typed in another case must not escape its agent's rules.
  const agent = given?.toLowerCase()
  const entry = agent === undefined ? undefined : own(setup.config.agents?.entries, agent)
  const plugins = setup.plugins.map((plugin) =>
    entry?.withoutPlugins?.some((id) => id.toLowerCase() === plugin.id)
      ? { ...plugin, enabled: false }
      : plugin,
  )
  const served = new Set(plugins.flatMap(({ id, enabled }) => (enabled ? id : [])))
  const narrow = <Spec>(parts: Effective<Spec>[]): Effective<Spec>[] =>
    parts.map((part) => {
      const isOwnerless = part.owners.length > 0 && !part.owners.some((id) => served.has(id))
      return isOwnerless || entry?.withoutServers?.includes(part.id) ? { ...part, enabled: false } : part
    })
  return {
    agent,
    setup: {
      ...setup,
      plugins,
      mcpServers: narrow(setup.mcpServers),
      lspServers: narrow(setup.lspServers),
      hookPacks: narrow(setup.hookPacks),
    },
  }
}
