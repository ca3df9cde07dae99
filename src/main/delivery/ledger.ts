// The one record of what Plugboard has written outside its state folder, and for whom.
// Its paths are portable (see `portablePath`), so a home folder that is moved or copied keeps to itself.
import * as z from 'zod/mini'
import type { SkillFolderId } from '../../shared/views/agents'
import type { ErrorView } from '../../shared/views/common'
import type { Language, Setting } from '../agents'
import { anyObject, storedFile, type Home } from '../store'
import { ledgerPath } from './has-ledger'

/** One agent with one settings file. An agent that runs with several has a connection for each. */
export interface Connection {
  /** Names it as a recipient, and its room in the state folder. */
  id: string
  agent: string
  /** Remembered, since the variable that moved them may be unset in the next process. */
  folder: string
  configFile: string
  /** `skills-folder` is how 0.1.0 connected: it stays until the user has seen where plugins would go. */
  route: 'plugins' | 'gateway' | 'skills-folder'
  /** What switches off the agent's own copies while it is connected. */
  takenOver?: TakenOver[]
}

export interface TakenOver extends Setting {
  /** The plugin or own server that takes the place of the agent's. When that goes, the agent's comes back. */
  by: { kind: 'plugin' | 'server'; id: string }
}

/** All that one recipient has of one plugin. */
export interface Parcel {
  /** Covers all that went into it. Empty while it is not whole. */
  key: string
  /** Covers the plugin's files alone. */
  source?: string
  /** The author's folder, for a linked plugin. */
  link?: string
  /** Tells the plugin from a namesake of another origin, which gets nothing that was added to its folders. */
  owner?: string
  folders: string[]
  /** Its namespace in the agent. */
  name?: string
  onDemand?: boolean
  /** In a skills folder: the name of each part's folder, and whether those are all its skills. */
  parts?: Record<string, string>
  hasAll?: boolean
}

export interface WrittenSetting extends Pick<Setting, 'path' | 'value' | 'item' | 'starts' | 'borrowed'> {
  recipient: string
  /** What stood there before. For an item, `true` says that it was there already. */
  former?: unknown
}

export interface EditedFile {
  syntax: Language
  settings: WrittenSetting[]
  madeTables: string[][]
  isNew?: boolean
  /** The root of the project that it belongs to. */
  project?: string
  /** While the file is exactly what we made of the original, that can come back byte for byte. */
  hashAfter?: string
  hashBefore?: string
  /** From the state folder. */
  backup?: string
}

export interface Fault extends ErrorView {
  recipient: string
  /** Absent where it concerns every plugin. */
  plugin?: string
  path?: string
  /** What the recipient had is still there, but may be out of date. */
  isStale?: boolean
}

export interface Ledger {
  connections: Connection[]
  /** Those that are switched on. Connecting switched on the automatic ones, so disconnecting may switch them off. */
  skillFolders: Partial<Record<SkillFolderId, { path: string; automatic: boolean }>>
  /** By agent: each of the user's servers that was once the same as one of the agent's, and its name there. */
  twins: Record<string, Record<string, string>>
  /** By recipient, then by plugin. */
  parcels: Record<string, Record<string, Parcel>>
  files: Record<string, EditedFile>
  madeFolders: string[]
  /** What the last reconciling could not do. */
  faults: Fault[]
  /** Where the user's changes to our folders were put, the latest last. */
  setAside: { from: string; to: string }[]
}

/** A skills folder as a recipient. */
export const folderRecipient = (id: SkillFolderId): string => `skills:${id}`

/** Stands for the catalogue among a recipient's parcels. No plugin's id is empty. */
export const CATALOGUE = ''

export const emptyLedger = (): Ledger => ({
  connections: [],
  skillFolders: {},
  twins: {},
  parcels: {},
  files: {},
  madeFolders: [],
  faults: [],
  setAside: [],
})

export const ledgerFile = storedFile<[Home], Ledger>({
  path: ledgerPath,
  version: 1,
  schema: z.object({
    connections: z.array(
      z.object({
        id: z.string(),
        agent: z.string(),
        folder: z.string(),
        configFile: z.string(),
        route: z.enum(['plugins', 'gateway', 'skills-folder']),
      }),
    ),
    skillFolders: z.record(z.string(), z.object({ path: z.string(), automatic: z.boolean() })),
    twins: z.record(z.string(), z.record(z.string(), z.string())),
    parcels: z.record(z.string(), anyObject<Record<string, Parcel>>()),
    files: z.record(z.string(), anyObject<EditedFile>()),
    madeFolders: z.custom<string[]>(Array.isArray),
    faults: z.array(anyObject<Fault>()),
    setAside: z.array(z.object({ from: z.string(), to: z.string() })),
  }),
})
