import { asLoaded, circumstancesOf, planFor, readLedgerIfWhole, type Ledger } from '../delivery'
import type { Effective, Setup } from '../settings'
import { agentOfSession } from './agent-meant'
import type { Scope } from './providers/provider'

/** Whom a gateway serves. */
export interface Audience {
  agent?: string
  workspace?: string
  /** The ledger when the agent started, where it started the gateway. */
  atStart?: Ledger
}

/** The set-up with whatever the plan keeps from this agent switched off. */
export function scopeOf(setup: Setup, typed?: string, atStart?: Ledger): Scope {
  const agent = agentOfSession(setup.config, typed)
  const planned = planFor(setup, circumstancesOf(setup, readLedgerIfWhole(setup.home), agent))
  const plan = atStart ? asLoaded(planned, atStart) : planned
  const isServed = (id: string): boolean => !plan.plugins.get(id)?.absence
  const narrow = <Spec>(parts: Effective<Spec>[]): Effective<Spec>[] =>
    parts.map((part) => {
      const isOwnerless = part.owners.length > 0 && !part.owners.some(isServed)
      return isOwnerless || plan.withheldServers.has(part.id) ? { ...part, enabled: false } : part
    })
  return {
    agent: plan.circumstances.agentId,
    plan,
    setup: {
      ...setup,
      plugins: setup.plugins.map((plugin) => (isServed(plugin.id) ? plugin : { ...plugin, enabled: false })),
      mcpServers: narrow(setup.mcpServers),
      lspServers: narrow(setup.lspServers),
      hookPacks: narrow(setup.hookPacks),
    },
  }
}
