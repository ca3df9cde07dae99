import type { ImportResult, Overlap } from '../../../shared/views/agents'
import { isFound, knownAgents, thisMachine } from '../../agents'
import { circumstancesOf, type OwnCopies } from '../../delivery'
import { readSetup } from '../../settings'
import type { Home } from '../../store'

/** What the agent has of its own in every project, and so is not served. */
export function viewOwnCopies({ plugins, servers }: OwnCopies): Overlap {
  const everywhere = (copies: OwnCopies['plugins']): string[] =>
    [...copies].flatMap(([id, where]) => (where === true ? id : []))
  return { plugins: everywhere(plugins), servers: everywhere(servers) }
}

/**
 * After an import, records which servers each agent has too, so that they stay twins when one is edited.
 * Returns what each agent is not served because it has its own copy.
 */
export async function noteOwnCopies(home: Home): Promise<ImportResult['withheld']> {
  const withheld: ImportResult['withheld'] = []
  const { reconcileAgents } = await import('./refresh')
  await reconcileAgents(home, {
    change(ledger) {
      const setup = readSetup(home)
      for (const { id, name } of knownAgents(thisMachine()).filter(isFound)) {
        const { ownCopies } = circumstancesOf(setup, ledger, id)
        if (ownCopies.isWhole) ledger.twins[id] = ownCopies.twins
        withheld.push({ agent: id, name, ...viewOwnCopies(ownCopies) })
      }
    },
  })
  return withheld.filter(({ plugins, servers }) => plugins.length + servers.length > 0)
}
