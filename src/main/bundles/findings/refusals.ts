// Why a folder is not read as a plugin.
import { inMiB, LIMITS, PlugboardError } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import { objectIn } from '../folder/tree-files'
import { searchFolder } from '../formats/collection'
import { LAYOUTS } from '../formats/layout'
import { PLUGIN_MANIFESTS } from '../formats/registry'
import { catalogueFiles } from '../known-places'
import { objectOf, someOf, textOf } from '../values'

export function notAPlugin(folder: BundleFolder): PlugboardError {
  const lookedFor = `no manifest (${PLUGIN_MANIFESTS.join(', ')}), no SKILL.md in any folder, no HOOK.md with a handler, and no component in ${LAYOUTS.join(', ')}`
  const faults = folder.diagnostics.filter(({ severity }) => severity === 'error').slice(0, 3)
  const inside = searchFolder(folder).plugins.map(({ path }) => path)
  return new PlugboardError(
    'not-a-plugin',
    [`"${folder.name}" is not a plugin: it has ${lookedFor}.`, ...faults.map(({ message }) => message)].join(
      ' ',
    ),
    {
      hint:
        inside.length > 0
          ? `Name one of the plugins inside it: ${someOf(inside, 20)}.`
          : 'Name the folder that holds one of these.',
    },
  )
}

export function refuseOversized({ name, isOverLimit }: BundleFolder): void {
  if (!isOverLimit) return
  const limit = `${LIMITS.bundleEntries.toLocaleString('en')} files and folders or ${inMiB(LIMITS.bundleBytes)}`
  throw new PlugboardError(
    'too-large',
    `"${name}" is past the limit of ${limit}, counting each time that one is named.`,
  )
}

export function refuseMarketplace(folder: BundleFolder): void {
  const [file] = catalogueFiles(folder)
  const entries = file && objectIn(file, LIMITS.catalogueBytes).plugins
  if (!Array.isArray(entries)) return
  const names = entries.flatMap((entry) => textOf(objectOf(entry).name) ?? [])
  const listed = someOf(names, 20) || 'nothing'
  throw new PlugboardError(
    'is-marketplace',
    `"${folder.name}" is a marketplace, not a plugin. It lists: ${listed}.`,
    {
      hint:
        'Add it as a marketplace, or name a plugin of it: `plugboard plugins install NAME --marketplace SOURCE`.' +
        (folder.find('skills')?.isFolder ? ' Its folder "skills" can also be installed whole.' : ''),
    },
  )
}
