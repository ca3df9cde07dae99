import { own } from '../../base'
import type { InstalledPlugin } from '../../settings'
import { skillFoldersOn } from '../connections'
import { sourceStampOf } from '../generate/bundle-files'
import { folderRecipient, type Ledger, type Parcel } from '../ledger'
import type { Plan } from './model'

/**
 * The plan for an agent that is running. It loaded its plugins when it started, so whatever was missing
 * or out of date in the ledger of that moment is late, and the gateway stands in.
 */
export function asLoaded(plan: Plan, atStart: Ledger): Plan {
  const { connection, inSkillFolders } = plan.circumstances
  const isCurrent = (plugin: InstalledPlugin, parcel?: Parcel): parcel is Parcel =>
    !!parcel?.key && (plugin.record.origin.source.kind !== 'link' || parcel.source === sourceStampOf(plugin))
  // Agents watch a skills folder that is switched on while they run.
  const inFolders = skillFoldersOn(atStart).map(({ id }) => atStart.parcels[folderRecipient(id)])

  for (const planned of plan.plugins.values()) {
    const { plugin, handover } = planned
    if (
      inSkillFolders &&
      inFolders.length > 0 &&
      !inFolders.some((parcels) => isCurrent(plugin, own(parcels, plugin.id)))
    )
      delete inSkillFolders[plugin.id]
    if (!handover) continue
    const parcel = own(atStart.parcels[connection!.id], plugin.id)
    planned.isLate ||= !isCurrent(plugin, parcel) || (parcel.onDemand && !handover.onDemand)
  }
  return plan
}
