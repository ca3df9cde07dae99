import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import {
  isCheckout,
  isObject,
  LIMITS,
  orEmptyObject,
  own,
  parseJson,
  PlugboardError,
  readText,
  resolveInside,
  sha256,
  validate,
  type JsonObject,
} from '../base'
import { isLink, readTrust, refuseLostRules, settingsSchema, type Home, type Settings } from '../store'
import { switchesOff } from './override-servers'
import { foldersAbove, inMainCheckout } from './projects'

const SETTINGS_PATH = '.plugboard/settings.json'

/** Keys that hold a command, URL, header or variable for whoever reads the settings. */
const NEEDS_TRUST = /command|shell|helper|url|header|^env$|^hooks$/i

interface WorkspaceSettings {
  /** With links resolved. */
  workspace: string
  file: string
  hash: string
  trusted: boolean
  /** What is in effect now. */
  settings: Settings
  /** What takes effect only while the file is trusted, by dotted path. */
  guarded: JsonObject
}

export const workspaceSettingsFile = (workspace: string): string =>
  join(settingsOwner(workspace), SETTINGS_PATH)

/** Where its settings may be, nearest first. */
export const possibleSettingsFiles = (workspace: string): string[] =>
  possibleOwners(workspace).map((folder) => join(folder, SETTINGS_PATH))

/** The folders up to the root of its checkout. Outside a repository, a folder further up may be anybody's. */
function possibleOwners(workspace: string): string[] {
  const folders = foldersAbove(workspace)
  const root = folders.findIndex(isCheckout)
  return root < 0 ? [workspace] : folders.slice(0, root + 1)
}

function settingsOwner(workspace: string): string {
  const isThere = (file: string): boolean => existsSync(file) || isLink(file)
  return possibleOwners(workspace).find((folder) => isThere(join(folder, SETTINGS_PATH))) ?? workspace
}

/** Throws where the file does not parse, since it may hold a deny list. */
export function readWorkspaceSettings(home: Home, folder: string): WorkspaceSettings | undefined {
  const file = workspaceSettingsFile(folder)
  if (!existsSync(file)) {
    if (!isLink(file)) return undefined
    throw new PlugboardError('invalid-settings', `${file} links to a file that does not exist.`, {
      hint: 'Put that file back, or remove the link.',
    })
  }
  const workspace = realpathSync.native(settingsOwner(folder))
  const text = readText(resolveInside(workspace, SETTINGS_PATH), LIMITS.manifestBytes, file)
  const written = validate(settingsSchema, parseJson(orEmptyObject(text), file), file, 'invalid-settings')
  refuseLostRules(text, file, 'invalid-settings')
  const hash = sha256(text)
  const trust = readTrust(home)
  const trusted = own(trust, workspace) === hash || own(trust, inMainCheckout(workspace)) === hash

  const guarded: JsonObject = {}
  const { mcpServers, lspServers, tools, plugins, ...values } = written
  const harmless = {
    ...withoutGuardedKeys(values, '', guarded),
    mcpServers: onlySwitchedOff(mcpServers, 'mcpServers', guarded),
    lspServers: onlySwitchedOff(lspServers, 'lspServers', guarded),
    tools,
    ...(plugins && { plugins: { entries: onlySwitchedOff(plugins.entries, 'plugins.entries', guarded) } }),
  }
  return { workspace, file, hash, trusted, guarded, settings: trusted ? written : harmless }
}

function onlySwitchedOff(
  entries: Settings['mcpServers'],
  key: string,
  guarded: JsonObject,
): Settings['mcpServers'] {
  const switchedOff: [string, JsonObject][] = []
  for (const [name, entry] of Object.entries(entries ?? {})) {
    if (switchesOff(entry)) switchedOff.push([name, { enabled: false }])
    else guarded[`${key}.${name}`] = entry
  }
  return Object.fromEntries(switchedOff)
}

function withoutGuardedKeys(values: JsonObject, prefix: string, guarded: JsonObject): JsonObject {
  const kept: [string, unknown][] = []
  for (const [key, value] of Object.entries(values)) {
    if (NEEDS_TRUST.test(key) || (Array.isArray(value) && holdsGuardedKey(value)))
      guarded[prefix + key] = value
    else kept.push([key, isObject(value) ? withoutGuardedKeys(value, `${prefix}${key}.`, guarded) : value])
  }
  return Object.fromEntries(kept)
}

function holdsGuardedKey(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false
  return Object.entries(value).some(([key, item]) => NEEDS_TRUST.test(key) || holdsGuardedKey(item))
}
