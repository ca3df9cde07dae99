import { basename, dirname } from 'node:path'
import { LIMITS, PlugboardError, toDiagnostic, type JsonObject } from '../base'
import {
  CATALOGUE_PATHS,
  catalogueFiles,
  marketplaceRoot,
  objectIn,
  objectOf,
  slugOf,
  textOf,
  textsOf,
  Tree,
  type File,
} from '../bundles'
import { entryFilesOf, type CataloguePlace } from './entry-source'
import type { MarketplaceCatalogue } from './model'

/** Sibling catalogues are one marketplace. `name` is for one that does not name itself. */
export function readCatalogueFolder(folder: string, name: string, within?: string): MarketplaceCatalogue {
  const tree = new Tree(folder, within)
  const files = catalogueFiles(tree)
  if (files.length === 0) {
    throw new PlugboardError(
      'not-a-marketplace',
      `"${name}" is not a marketplace: it has none of ${CATALOGUE_PATHS.join(', ')}.`,
      {
        hint: 'If it is a single plugin, install it with `plugboard plugins install`.',
      },
    )
  }
  return readCatalogues(files, name, { tree, within })
}

/** One catalogue of a folder on this computer. Its entries' paths start from the folder's root. */
export function readCatalogueFile(file: string): MarketplaceCatalogue {
  const root = marketplaceRoot(dirname(file))
  return readCatalogues([{ path: file, location: file }], basename(root), { tree: new Tree(root) })
}

/** A catalogue that was downloaded without the files beside it. */
export function readLoneCatalogue(file: string, name: string): MarketplaceCatalogue {
  return readCatalogues([{ path: basename(file), location: file }], name, {})
}

function readCatalogues(files: File[], fallbackName: string, place: CataloguePlace): MarketplaceCatalogue {
  const faults: [error: unknown, path: string][] = []
  const documents = files.flatMap((file) => {
    try {
      return { path: file.path, ...readDocument(file) }
    } catch (error) {
      faults.push([error, file.path])
      return []
    }
  })
  if (documents.length === 0) throw faults[0]![0]

  const all = documents.map(({ values }) => values)
  const first = (pick: (values: JsonObject) => unknown): string | undefined =>
    all.map(pick).map(textOf).find(Boolean)
  const catalogue: MarketplaceCatalogue = {
    name: slugOf(first(({ name }) => name) ?? fallbackName),
    displayName: first((values) => values.displayName ?? objectOf(values.interface).displayName),
    description: first((values) => values.description ?? objectOf(values.metadata).description),
    entries: new Map(),
    renames: new Map(
      all
        .flatMap(({ renames }) => Object.entries(objectOf(renames)))
        .reverse()
        .map(([old, name]) => [slugOf(old), textOf(name)]),
    ),
    allowCrossMarketplaceDependenciesOn: all
      .flatMap((values) => textsOf(values.allowCrossMarketplaceDependenciesOn))
      .map(slugOf),
    diagnostics: faults.map(([error, path]) => toDiagnostic(error, path)),
  }
  for (const { path, values, plugins } of documents) {
    const pluginRoot = textOf(objectOf(values.metadata).pluginRoot ?? values.pluginRoot)
    addEntries(catalogue, plugins, path, { ...place, pluginRoot })
  }
  return catalogue
}

function readDocument(file: File): { values: JsonObject; plugins: unknown[] } {
  const values = objectIn(file, LIMITS.catalogueBytes)
  if (Array.isArray(values.plugins)) return { values, plugins: values.plugins }
  throw new PlugboardError('not-a-marketplace', `${file.path} is not a catalogue: it has no "plugins" list.`)
}

function addEntries(
  { entries, diagnostics }: MarketplaceCatalogue,
  plugins: unknown[],
  path: string,
  place: CataloguePlace,
): void {
  const inThisFile = new Set<string>()
  for (const [index, plugin] of plugins.entries()) {
    const written = objectOf(plugin)
    const name = textOf(written.name)
    const key = slugOf(name ?? '')
    if (name && !inThisFile.has(key)) {
      inThisFile.add(key)
      if (!entries.has(key)) entries.set(key, { name, written, files: () => entryFilesOf(written, place) })
    } else {
      const why = name ? `"${name}" has the same id as an earlier one` : 'it has no name'
      const message = `Entry ${index + 1} of ${path} is left out: ${why}.`
      diagnostics.push({ severity: 'warning', code: 'invalid-entry', message, path })
    }
  }
}
