import { basename, resolve } from 'node:path'
import type { JsonObject } from '../base'
import { chooseParts } from './choose-parts'
import { detect } from './detect'
import { readFacts } from './facts/facts'
import { reportFaults } from './findings/faults'
import { notAPlugin, refuseMarketplace, refuseOversized } from './findings/refusals'
import { reportUnread } from './findings/unread'
import { BundleFolder } from './folder/bundle-folder'
import { carvedSkills, entryManifest } from './formats/entry'
import type { Bundle } from './model'
import { chooseOptions } from './parts/options'
import { noteSiblingsUsed } from './parts/skill-needs'
import { textOf } from './values'

/** Raise it whenever the same folder comes to be read differently, so that installed plugins are read again. */
export const READER_VERSION = 10

interface ReadOptions {
  /** The marketplace entry that lists the bundle. */
  entry?: JsonObject
  /** For a bundle that does not name itself; by default, its folder's name. */
  fallbackName?: string
  /** The repository around a folder that is read in place. Links into it are copied at install, so they count. */
  within?: string
}

/** Reads a folder of any format, and runs nothing of it. Throws where it is no usable plugin. */
export function readBundle(root: string, { entry, fallbackName, within }: ReadOptions = {}): Bundle {
  const name = textOf(entry?.name) ?? fallbackName ?? basename(resolve(root))
  const folder = new BundleFolder(root, name, within)
  const listing = entry && entryManifest(entry)
  folder.onlySkillsIn = listing && carvedSkills(folder, listing)
  const { readings, declared } = detect(folder, listing)
  const parts = chooseParts(folder, readings)

  if (!entry && (declared.length === 0 || parts.length === 0)) refuseMarketplace(folder)
  refuseOversized(folder)
  const [first] = readings
  if (!first || (!entry && declared.length === 0 && parts.length === 0)) throw notAPlugin(folder)

  noteSiblingsUsed(parts)
  reportUnread(folder, first.format, parts)
  reportFaults(folder, parts)
  const mcpServers = parts.flatMap((part) => ('server' in part && part.kind === 'mcp' ? part.server : []))
  const lspServers = parts.flatMap((part) => ('server' in part && part.kind === 'lsp' ? part.server : []))
  return {
    ...readFacts(folder, readings, entry),
    format: first.format,
    formats: [...new Set([first, ...declared].map(({ format }) => format))],
    options: chooseOptions(readings, [...mcpServers, ...lspServers]),
    skills: parts.flatMap((part) => ('skill' in part ? part.skill : [])),
    mcpServers,
    lspServers,
    hookPacks: parts.flatMap((part) => ('pack' in part ? part.pack : [])),
    subagents: parts.flatMap((part) => ('subagent' in part ? part.subagent : [])),
    rules: parts.flatMap((part) => ('rule' in part ? part.rule : [])),
    hookSets: parts.flatMap((part) => ('hookSet' in part ? part.hookSet : [])),
    programs: [...new Set(readings.flatMap(({ programs = [] }) => programs))],
    settings: parts.find((part) => 'settings' in part)?.settings,
    inert: parts.filter((part) => 'status' in part),
    diagnostics: folder.diagnostics,
  }
}
