import type { Files, Setting } from '../../agents'
import { APP_VERSION, portablePath, sha256 } from '../../base'
import { READER_VERSION } from '../../bundles'
import type { InstalledPlugin, Setup } from '../../settings'
import { ownerOf } from '../../store'
import type { KnownTools, ToolNamer } from '../generate/references'
import type { Parcel } from '../ledger'

/** Raise this when the same plugin comes to be generated differently, so that every parcel is written again. */
const GENERATOR_VERSION = 6

const VERSIONS = [APP_VERSION, READER_VERSION, GENERATOR_VERSION].join()

export interface Inputs {
  setup: Setup
  toolNamer: ToolNamer
  knownTools: KnownTools
}

/** What one recipient should have. */
export interface Delivery {
  recipient: string
  /** By plugin. */
  parcels: Map<string, WantedParcel>
  /**
   * The catalogue and settings that make the recipient load its plugins. They name only those that were
   * written.
   */
  register(isWritten: (plugin: string) => boolean): { catalogue?: WantedParcel; settings: Setting[] }
}

export interface WantedParcel {
  /** A hash of all that the parcel is generated from. While the ledger has the same one, nothing is written. */
  key: string
  /** Counts like `key`, but only for a parcel that turned out to name servers. */
  serversKey?: string
  /** Called only where the key has changed. */
  pack(): Omit<Parcel, 'key' | 'folders'> & {
    folders: Map<string, () => Files>
    namesServers?: () => boolean
  }
}

/** What every parcel says of its plugin. */
export function aboutPlugin(
  { record, root }: InstalledPlugin,
  source: string,
): Pick<Parcel, 'source' | 'link' | 'owner'> {
  return {
    source,
    link: record.origin.source.kind === 'link' ? portablePath(root) : undefined,
    owner: ownerOf(record),
  }
}

export function keyOf(...inputs: unknown[]): string {
  return sha256(VERSIONS + JSON.stringify(inputs)).slice(0, 16)
}
