// The ledger records all that Plugboard has written for others, so that it can be updated and taken back. It
// is kept by recipient, which is a connected agent or a skills folder.
// Its paths are portable (see `portablePath`), so a copied home folder never edits the files of the original.
import * as z from 'zod/mini'
import type { SkillFolderId } from '../../shared/views/agents'
import type { ErrorView } from '../../shared/views/common'
import type { Language, Setting } from '../agents'
import { anyObject, storedFile, type Home } from '../store'
import { ledgerPath } from './has-ledger'

/** One agent with one settings file. An agent that runs with several has a connection for each. */
export interface Connection {
  /** Its name as a recipient, and that of its folder under `agents/` in the state folder. */
  id: string
  agent: string
  /** Remembered, since the variable that moved them may be unset in the next process. */
  folder: string
  configFile: string
  /**
   * How plugins reach the agent: generated in its own format, or through the gateway alone. `skills-folder`
   * is how 0.1.0 connected, and stays until the user connects again and so sees where plugins would go.
   */
  route: 'plugins' | 'gateway' | 'skills-folder'
  /** The settings by which moving in has switched off the agent's own copies. Disconnecting takes them back. */
  takenOver?: TakenOver[]
}

export interface TakenOver extends Setting {
  /** The plugin or own server that takes the place of the agent's. When that goes, the agent's comes back. */
  by: { kind: 'plugin' | 'server'; id: string }
}

/** The folders that one recipient was given for one plugin. */
export interface Parcel {
  /** A hash of all that it was generated from. It is empty until every folder has been written. */
  key: string
  /** A hash of the user's own servers, where its texts name MCP tools and so could mean theirs. */
  serversKey?: string
  /** A stamp of the plugin's own files, by which an edit of a linked plugin is noticed. */
  source?: string
  /** The author's folder, for a linked plugin. */
  link?: string
  /**
   * Tells the plugin from a namesake of another origin, which must not inherit files that were added to the
   * folders.
   */
  owner?: string
  folders: string[]
  /** Its name in the agent's files. */
  name?: string
  onDemand?: boolean
  /** The sets of MCP tools, such as `mcp__db`, that its subagents were given one by one. */
  speltOut?: string[]
  /** In a skills folder: the name of each part's folder, and whether those are all its skills. */
  parts?: Record<string, string>
  hasAll?: boolean
}

/** A key, or an item of a list, that we have put into someone else's file. */
export interface WrittenSetting extends Pick<Setting, 'path' | 'value' | 'item' | 'starts' | 'borrowed'> {
  recipient: string
  /** What stood there before. For an item, `true` says that it was there already. */
  former?: unknown
}

/** Someone else's file that holds settings of ours, and what is needed to undo them. */
export interface EditedFile {
  syntax: Language
  settings: WrittenSetting[]
  /** The paths of the tables and lists that we made to hold our keys. Each is removed once it is empty. */
  madeTables: string[][]
  /** We created the file. */
  isNew?: boolean
  /** The root of the project that it belongs to. */
  project?: string
  /** The hash of the file as we left it. While that still matches, the backup can be put back byte for byte. */
  hashAfter?: string
  hashBefore?: string
  /** The copy from before our first edit, relative to the state folder. `hashBefore` is its hash. */
  backup?: string
}

/** Something that the reconciler could not do for a recipient. */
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
  /**
   * The skills folders that are on. An automatic one was switched on by connecting, so disconnecting may
   * switch it off.
   */
  skillFolders: Partial<Record<SkillFolderId, { path: string; automatic: boolean }>>
  /**
   * By agent, then by the id of one of the user's servers: the agent's name for the same server. It is
   * remembered so that the two still count as one after either has been edited.
   */
  twins: Record<string, Record<string, string>>
  /** By recipient, then by plugin. */
  parcels: Record<string, Record<string, Parcel>>
  files: Record<string, EditedFile>
  /** The parent folders that we had to create. See `MadeFolders`. */
  madeFolders: string[]
  /** What the last reconciling could not do. */
  faults: Fault[]
  /** Where the user's changes to our folders were put, the latest last. */
  setAside: { from: string; to: string }[]
}

/** A skills folder as a recipient. */
export const folderRecipient = (id: SkillFolderId): string => `skills:${id}`

/**
 * The key of the one parcel that is no plugin: the catalogue that lists them for an agent. No plugin's id is
 * empty.
 */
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
