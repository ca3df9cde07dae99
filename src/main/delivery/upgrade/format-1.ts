// What 0.1.0 stored in place of the ledger, and the ledger that says the same.
import { readlinkSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import * as z from 'zod/mini'
import type { SkillFolderId } from '../../../shared/views/agents'
import {
  knownAgents,
  launcherFile,
  launcherOf,
  mapStrings,
  OUR_NAME,
  parseDocument,
  readDocument,
  readersOf,
  readExactly,
  skillFolderPath,
  startsLauncher,
  thisMachine,
  valueIn,
  type Agent,
} from '../../agents'
import { isInside, portablePath, realHome, realPathOf, sha256 } from '../../base'
import { storedFile, type Home } from '../../store'
import { newConnection } from '../connections'
import { linksPath, overlapsPath } from '../has-ledger'
import { emptyLedger, folderRecipient, type Ledger } from '../ledger'

const strings = z.array(z.string())
const overlap = z.object({ plugins: strings, servers: strings })

export const connectionFile = storedFile({
  path: (home: Home, agentId: string) => join(home.dir, 'agents', agentId, 'connection.json'),
  version: 1,
  schema: z.object({
    file: z.string(),
    hashBefore: z.optional(z.string()),
    hashAfter: z.string(),
    madeFolders: strings,
  }),
})

/** By skills folder. `links` names the link of each `PLUGIN/KIND:NAME`. */
export const linksFile = storedFile({
  path: linksPath,
  version: 1,
  schema: z.record(
    z.string(),
    z.object({
      path: z.string(),
      automatic: z.boolean(),
      madeFolders: strings,
      links: z.record(z.string(), z.string()),
    }),
  ),
})

/** By agent. `withheld` is what 0.1.0 itself wrote into the user's config. */
export const overlapsFile = storedFile({
  path: overlapsPath,
  version: 1,
  schema: z.record(z.string(), z.object({ overlap, withheld: overlap })),
})

export const copiesFolder = (home: Home): string => join(home.dir, 'linked-skills')

export function ledgerOfFormat1(home: Home): Ledger {
  const ledger = emptyLedger()
  const made = (folders: string[]): string[] =>
    folders
      .map(realPathOf)
      .filter((path) => isInside(realHome(), path))
      .map(portablePath)
  for (const [agent, { overlap }] of Object.entries(overlapsFile(home).readIfWhole() ?? {})) {
    // An import that met a namesake added the agent's id.
    const theirName = (name: string): string =>
      name.endsWith(`-${agent}`) ? name.slice(0, -agent.length - 1) : name
    ledger.twins[agent] = Object.fromEntries(overlap.servers.map((name) => [name, theirName(name)]))
  }
  for (const [key, { path: recorded, automatic, madeFolders, links }] of Object.entries(
    linksFile(home).readIfWhole() ?? {},
  )) {
    const id = key as SkillFolderId
    // The links of a copied home folder lead into the old one's state folder.
    const leadsHere = Object.values(links).some((name) =>
      isInside(realPathOf(copiesFolder(home)), realPathOf(targetOf(join(recorded, name)) ?? '/')),
    )
    const path = leadsHere
      ? join(realPathOf(dirname(recorded)), basename(recorded))
      : skillFolderPath(thisMachine(), id)
    ledger.skillFolders[id] = { path: portablePath(path), automatic }
    ledger.madeFolders.push(...made(madeFolders))
    const parcels: Ledger['parcels'][string] = (ledger.parcels[folderRecipient(id)] = {})
    for (const [skill, name] of Object.entries(links)) {
      const [plugin = '', part = ''] = skill.split(/\/(.*)/s)
      const parcel = (parcels[plugin] ??= { key: '', folders: [], parts: {} })
      parcel.folders.push(portablePath(join(path, name)))
      parcel.parts![part] = name
    }
  }
  for (const agent of knownAgents(thisMachine())) {
    const receipt = connectionFile(home, agent.id).readIfWhole()
    if (!receipt) continue
    const recorded = { ...agent, folder: dirname(receipt.file), configFile: receipt.file }
    const isMoved =
      realPathOf(receipt.file) !== realPathOf(agent.configFile) &&
      startsLauncher(entryIn(recorded), launcherFile(home))
    addConnection(home, ledger, isMoved ? recorded : agent, receipt)
    ledger.madeFolders.push(...made(receipt.madeFolders))
  }
  return ledger
}

function addConnection(
  home: Home,
  ledger: Ledger,
  agent: Agent,
  { hashBefore, hashAfter }: { hashBefore?: string; hashAfter: string },
): void {
  const entry = entryIn(agent)
  const starts = launcherOf(entry)
  if (!starts) return
  const readsLinks = Object.entries(ledger.skillFolders).some(([id, { path }]) =>
    readersOf(thisMachine(), id as SkillFolderId, path).some((reader) => reader.id === agent.id),
  )
  const connection = newConnection(ledger, agent, readsLinks ? 'skills-folder' : 'gateway')
  const backup = `agents/${agent.id}/before-connect/${basename(agent.configFile)}`
  const text = hashBefore === undefined ? undefined : readExactly(join(home.dir, backup))
  const original = parseDocument(
    { file: agent.configFile, syntax: agent.syntax },
    text && sha256(text) === hashBefore ? text : undefined,
  )
  const path = [...agent.serversAt, OUR_NAME]
  const { value, former } = mapStrings({ value: entry, former: valueIn(original, path) })
  ledger.connections.push(connection)
  ledger.files[connection.configFile] = {
    syntax: agent.syntax,
    settings: [{ recipient: connection.id, path, value, starts, former }],
    madeTables: agent.serversAt
      .map((_, at) => path.slice(0, at + 1))
      .filter((table) => valueIn(original, table) === undefined),
    isNew: hashBefore === undefined,
    hashBefore,
    hashAfter,
    backup,
  }
}

function entryIn({ configFile, syntax, serversAt }: Agent): unknown {
  try {
    return valueIn(readDocument(configFile, syntax), [...serversAt, OUR_NAME])
  } catch {
    return undefined
  }
}

export function targetOf(link: string): string | undefined {
  try {
    return resolve(dirname(link), readlinkSync(link))
  } catch {
    return undefined
  }
}
