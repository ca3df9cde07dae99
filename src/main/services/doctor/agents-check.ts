import { PlugboardError } from '../../base'
import { someOf } from '../../bundles'
import { awaitsUpgrade, hasEveryFile, hasLedger, outdatedParcels, readLedger } from '../../delivery'
import { recipientName, viewFault } from '../agents/faults'
import { previewInputs, reconcileAgents } from '../agents/refresh'
import { together, type Check } from './check'

/** An agent that is behind after a killed change, an edit by hand, or the loss of a generated file. */
export const outdatedAgents: Check<undefined> = {
  async find(home, seenWhole = new Set()) {
    // What 0.1.0 wrote still works, and is replaced at the next change.
    if (!hasLedger(home) || awaitsUpgrade(home)) return []
    const isWhole = (folder: string): boolean =>
      seenWhole.has(folder) || (hasEveryFile(folder) && !!seenWhole.add(folder))
    const outdated = await outdatedParcels(home, () => previewInputs(home), isWhole)
    if (outdated.size === 0) return []
    const ledger = readLedger(home)
    return [...outdated].map(([recipient, ids]) => ({
      subject: undefined,
      finding: {
        id: `agent-outdated:${recipient}`,
        severity: 'warning',
        code: 'agent-outdated',
        message: `${recipientName(ledger, recipient)} is not up to date with ${someOf(ids.filter(Boolean), 3) || 'the list of its plugins'}.`,
        repair: 'Bring it up to date',
      },
    }))
  },

  mend: together(async (home) => {
    const { ledger, newFaults } = await reconcileAgents(home, { checksFiles: true })
    const fault = newFaults[0] && viewFault(ledger, newFaults[0])
    if (fault) throw new PlugboardError('refresh-failed', fault.message, { hint: fault.hint })
  }),
}
