import { join } from 'node:path'
import * as z from 'zod/mini'
import type { Diagnostic } from '../../shared/components'
import { toDiagnostic } from '../base'
import { effectsOf, readBundle, READER_VERSION, type Bundle, type Runnable } from '../bundles'
import { rootOf, versionsFolder, type Home } from './home'
import type { InstallRecord, Origin, Source, VersionRef } from './model'
import { anyObject, storedFile } from './stored-file'

/** Where one stored version came from, and what a reader found in it. */
export interface Receipt {
  id: string
  owner?: string
  origin: Origin
  version: VersionRef
  /** The `READER_VERSION` that made `bundle`. Under any other, the files are read again. */
  reader?: number
  bundle: Bundle
}

/** Diagnostics of the install itself, which no reading of the files brings back. */
const FROM_INSTALL: Diagnostic['code'][] = [
  'dropped-file',
  'copied-link',
  'lfs-files',
  'missing-submodules',
  'garbled-names',
  'unmet-dependency',
]

export const receiptFile = storedFile<[home: Home, id: string, key: string], Receipt>({
  path: (home, id, key) => join(versionsFolder(home, id), `${key}.json`),
  version: 2,
  migrations: {
    1: (receipt: Receipt) => ({ ...receipt, version: withApprovalSpeltOut(receipt.version, receipt.bundle) }),
  },
  cache: true,
  schema: z.object({
    id: z.string(),
    origin: z.object({ source: anyObject<Source>() }),
    version: anyObject<VersionRef>(),
    bundle: anyObject<Bundle>(),
  }),
})

/** In version 1 an approval was a boolean. It stands for what the reader of that time showed the user. */
export function withApprovalSpeltOut(version: VersionRef, shown?: Runnable): VersionRef {
  return { ...version, approved: version.approved && shown ? Object.values(effectsOf(shown)) : [] }
}

type Version = Pick<InstallRecord, 'id' | 'owner' | 'origin' | 'current'>

/** The version as today's reader sees it. `renewed` is a receipt worth saving. Throws where it cannot be read. */
export function readVersion(
  home: Home,
  record: Version,
  fallbackName: string,
): { bundle: Bundle; renewed?: Receipt } {
  const { id, owner, origin, current } = record
  const readFiles = (): Bundle => readBundle(rootOf(home, record), { entry: origin.entry, fallbackName })
  if (origin.source.kind === 'link') return { bundle: readFiles() }
  const receipt = receiptFile(home, id, current.key).readIfWhole()
  if (receipt?.reader === READER_VERSION) return { bundle: receipt.bundle }
  const bundle = readFiles()
  bundle.diagnostics.push(
    ...(receipt?.bundle.diagnostics ?? []).filter(({ code }) => FROM_INSTALL.includes(code)),
  )
  return { bundle, renewed: { id, owner, origin, version: current, reader: READER_VERSION, bundle } }
}

/** Stands for a plugin that can no longer be read: it has no parts, and says why. */
export function emptyBundle({ summary }: InstallRecord, cause: unknown): Bundle {
  const { counts, settings, automation, effects, reader, listing, ...facts } = summary
  return {
    ...facts,
    skills: [],
    mcpServers: [],
    lspServers: [],
    hookPacks: [],
    subagents: [],
    rules: [],
    hookSets: [],
    programs: [],
    inert: [],
    diagnostics: [toDiagnostic(cause)],
  }
}
