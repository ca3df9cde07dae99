import { PlugboardError } from '../../base'
import { someOf } from '../../bundles'
import { hasEveryFile, hasLedger, missingParcels, readLedger } from '../../delivery'
import { recipientName } from '../agents/faults'
import { previewInputs, refreshAgents } from '../agents/refresh'
import { together, type Check } from './check'

/** What an agent lacks after a killed change, an edit by hand, or the loss of a generated file. */
export const outdatedAgents: Check<undefined> = {
  async find(home, seenWhole = new Set()) {
    if (!hasLedger(home)) return []
    const isWhole = (folder: string): boolean =>
      seenWhole.has(folder) || (hasEveryFile(folder) && !!seenWhole.add(folder))
    const missing = await missingParcels(home, () => previewInputs(home), isWhole)
    return [...missing].map(([recipient, plugins]) => ({
      subject: undefined,
      finding: {
        id: `agent-outdated:${recipient}`,
        severity: 'warning',
        code: 'agent-outdated',
        message: `${recipientName(readLedger(home), recipient)} lacks the current files of ${someOf(plugins, 3)}.`,
        repair: 'Hand them over',
      },
    }))
  },

  mend: together(async (home) => {
    const [fault] = (await refreshAgents(home)).diagnostics
    if (fault) throw new PlugboardError('refresh-failed', fault.message, { hint: fault.hint })
  }),
}
