import type { Diagnostic } from '../../../shared/components'
import type { Refreshed, SkillFolderId, SkillFolderView } from '../../../shared/views/agents'
import { isFound, knownAgents, readersOf, skillFolderPath, thisMachine } from '../../agents'
import { localPath } from '../../base'
import { chooseSkillFolder, folderRecipient, type Ledger } from '../../delivery'
import type { Home } from '../../store'
import { viewFault } from './faults'

export function viewSkillFolder(ledger: Ledger, id: SkillFolderId): SkillFolderView {
  const folder = ledger.skillFolders[id]
  const path = folder ? localPath(folder.path) : skillFolderPath(thisMachine(), id)
  const parcels = Object.values(ledger.parcels[folderRecipient(id)] ?? {})
  const faults = ledger.faults.filter(({ recipient }) => recipient === folderRecipient(id))
  const failed = new Set(faults.map(({ plugin }) => ledger.parcels[folderRecipient(id)]?.[plugin ?? '']))
  return {
    id,
    path,
    linked: !!folder,
    readers: readersOf(thisMachine(), id, path).map(({ name }) => name),
    count: parcels.reduce((sum, parcel) => sum + (failed.has(parcel) ? 0 : parcel.folders.length), 0),
    diagnostics: [
      ...faults.map((fault) => viewFault(ledger, fault)),
      ...(id === 'agents' ? readTwice(ledger) : []),
    ],
  }
}

export async function setSkillFolderLinked(
  home: Home,
  id: SkillFolderId,
  linked: boolean,
): Promise<SkillFolderView & Pick<Refreshed, 'setAside'>> {
  const { reconcileAgents, viewSetAside } = await import('./refresh')
  const { ledger, setAside } = await reconcileAgents(home, {
    change: (current) => chooseSkillFolder(current, id, linked),
  })
  return { ...viewSkillFolder(ledger, id), setAside: viewSetAside(setAside) }
}

function readTwice({ skillFolders }: Ledger): Diagnostic[] {
  const readers = knownAgents(thisMachine()).filter(
    (agent) => isFound(agent) && agent.skillFolders.filter((id) => id in skillFolders).length > 1,
  )
  return readers.map(({ name }) => ({
    severity: 'info',
    code: 'read-twice',
    message: `${name} reads two of the skills folders that are on, so it may list a skill twice.`,
    hint: 'Switch one folder off; its readers then get skills by another route.',
  }))
}
