import { lstatSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import * as z from 'zod/mini'
import type { DisconnectResult } from '../../shared/views/agents'
import { sha256 } from '../base/hash'
import type { Home } from '../store/home'
import { withFileLock } from '../store/lock'
import { storedFile } from '../store/stored-file'
import { parseDocument, readExactly, type Document, type EditedDocument } from './config/document'
import { saveDocument, untilSaved } from './config/save'
import type { Agent } from './registry'
import { writeLauncher } from './launcher'
import { missingFolders, removeEmptyFolders } from './folders'
import { planEntry, planRemoval, readRegistration, type Registration } from './registration'

/** What connecting did to a file, so that disconnecting can undo just that. */
interface Receipt {
  file: string
  /** Absent where there was no file. */
  hashBefore?: string
  hashAfter: string
  /** The folders that were made for it, the innermost first. */
  madeFolders: string[]
}

const folderOf = (home: Home, agent: Agent): string => join(home.dir, 'agents', agent.id)
const receiptFile = storedFile<[Home, Agent], Receipt>({
  path: (home, agent) => join(folderOf(home, agent), 'connection.json'),
  version: 1,
  schema: z.object({
    file: z.string(),
    hashBefore: z.optional(z.string()),
    hashAfter: z.string(),
    madeFolders: z.array(z.string()),
  }),
})
const backupFile = (home: Home, agent: Agent, step: 'connect' | 'disconnect'): string =>
  join(folderOf(home, agent), `before-${step}`, basename(agent.configFile))

function exclusively<T>(home: Home, agent: Agent, attempt: () => Promise<T | undefined>): Promise<T> {
  return withFileLock(join(home.dir, 'agents.lock'), () => untilSaved(agent.configFile, attempt))
}

export function addEntry(
  home: Home,
  agent: Agent,
  replace?: boolean,
): Promise<{ registration: Registration; edited?: EditedDocument; backup?: string }> {
  return exclusively(home, agent, async () => {
    const registration = await readRegistration(home, agent)
    const before = registration.document
    const edited = planEntry(home, agent, registration, replace)
    writeLauncher(home)
    if (!edited) return { registration }

    const backup = backupFile(home, agent, 'connect')
    receiptFile(home, agent).write({
      file: before.file,
      hashBefore: before.text === undefined ? undefined : sha256(before.text),
      hashAfter: sha256(edited.text),
      madeFolders: missingFolders(dirname(before.file)),
    })
    if (!saveDocument(before, edited.text, backup)) return undefined
    return { registration, edited, backup: before.text === undefined ? undefined : backup }
  })
}

export function removeEntry(home: Home, agent: Agent): Promise<Pick<DisconnectResult, 'outcome' | 'backup'>> {
  return exclusively(home, agent, async () => {
    const { document, holder } = await readRegistration(home, agent)
    if (holder !== 'us') return { outcome: 'not-connected' as const }

    const receipt = receiptFile(home, agent).readIfWhole()
    const original = receipt?.file === document.file ? originalOf(home, agent, document, receipt) : undefined
    // The old text may come back only while the file is exactly what we made of it.
    const isUntouched = original && receipt?.hashAfter === sha256(document.text!)
    const text = isUntouched ? original.text : planRemoval(agent, document, original).text
    const backup = backupFile(home, agent, 'disconnect')
    // A link that dangled before stays, and dangles again.
    const isLink = lstatSync(document.file).isSymbolicLink()
    const target = isLink ? { ...document, file: realpathSync(document.file) } : document
    if (!saveDocument(target, text, backup)) return undefined

    if (text === undefined) removeEmptyFolders(receipt!.madeFolders)
    receiptFile(home, agent).remove()
    return { outcome: isUntouched ? ('restored' as const) : ('removed' as const), backup }
  })
}

/** The file before connecting, unless its backup has been lost or altered. */
function originalOf(home: Home, agent: Agent, now: Document, { hashBefore }: Receipt): Document | undefined {
  if (hashBefore === undefined) return parseDocument(now)
  const text = readExactly(backupFile(home, agent, 'connect'))
  return text !== undefined && sha256(text) === hashBefore ? parseDocument(now, text) : undefined
}
