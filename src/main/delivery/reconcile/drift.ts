import { readDocument, valueIn } from '../../agents'
import { localPath } from '../../base'
import type { Ledger } from '../ledger'
import { isInGoneProject } from './project-files'
import { isInPlace, keyName } from './written-setting'

/** The keys of ours that the user or the agent has changed or removed since we wrote them. */
export function changedKeys({ files }: Ledger, recipient: string): { file: string; keys: string[] }[] {
  return Object.entries(files).flatMap(([key, edited]) => {
    const { syntax, settings } = edited
    const ours = settings.filter((setting) => setting.recipient === recipient && !setting.borrowed)
    if (ours.length === 0 || isInGoneProject(edited)) return []
    const document = readDocument(localPath(key), syntax)
    const changed = ours.filter((setting) => !isInPlace(setting, valueIn(document, setting.path)))
    return changed.length > 0 ? { file: document.file, keys: changed.map(keyName) } : []
  })
}
