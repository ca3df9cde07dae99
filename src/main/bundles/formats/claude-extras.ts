import { isObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { InertComponent } from '../model'
import { declaredOr, defaults } from '../parts/locate'
import { notRun } from '../parts/not-run'
import type { Manifest } from '../reading'
import { listOf, objectOf, textOf } from '../values'

const EXTRAS = [
  { key: 'workflows', usual: ['workflows'], description: 'Scripted workflows' },
  { key: 'themes', usual: ['themes'], description: 'Colour themes' },
  { key: 'monitors', usual: ['monitors/monitors.json'], description: 'Background monitors' },
  { key: 'evals', usual: [], description: 'Evaluations of the plugin' },
  { key: 'bin', usual: ['bin'], description: "Programs for the PATH of the agent's shell" },
]

/** The features of Claude Code that have no kind of their own. */
export function readExtras(folder: BundleFolder, manifest: Manifest, additions: Manifest): InertComponent[] {
  const { experimental, channels, bin, ...written } = manifest.values
  const merged: Manifest = {
    ...manifest,
    values: { themes: additions.values.themes, ...written, ...objectOf(experimental) },
  }
  const extras = EXTRAS.flatMap(({ key, usual, description }) => {
    const [place] = declaredOr(folder, merged, key, ...usual)
    const isPresent = place ?? listOf(merged.values[key]).some(isObject)
    if (!isPresent) return []
    const part = notRun('other', key, place?.isFolder ? undefined : place?.path, description)
    return key === 'bin' && readPrograms(folder).length > 0 ? { ...part, isPrograms: true } : part
  })
  const channelNames = listOf(channels).map(
    (channel) => `${textOf(objectOf(channel).server) ?? 'unnamed'} channel`,
  )
  return [
    ...extras,
    ...channelNames.map((name) => notRun('other', name, undefined, 'Pushes messages into a session')),
  ]
}

export function readPrograms(folder: BundleFolder): string[] {
  const files = defaults(folder, 'bin').flatMap((bin) => folder.children(bin))
  return files.flatMap(({ name, path, isFolder, fault }) =>
    isFolder || fault || name.startsWith('.') ? [] : path,
  )
}
