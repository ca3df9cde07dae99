import type { BundleFolder } from '../folder/bundle-folder'
import type { FormatAdapter, Manifest, ReadContext, Reading } from '../reading'

/** The adapter of a format whose manifest is the `plugin.json` in `place`. */
export function pluginJsonIn(
  place: string,
  read: (folder: BundleFolder, manifest: Manifest, context: ReadContext) => Reading | undefined,
): FormatAdapter {
  return {
    manifest: `${place}plugin.json`,
    read(folder, context) {
      const manifest = manifestIn(folder, place)
      return manifest && read(folder, { ...manifest, isSecondary: context.earlier.length > 0 }, context)
    },
  }
}

/** A vendor's folder stands for an empty manifest, unless it is there to hold a catalogue. */
function manifestIn(folder: BundleFolder, place: string): Manifest | undefined {
  const file = folder.find(`${place}plugin.json`)
  if (file) return { path: file.path, values: folder.json(file) }
  const isMarker =
    place.endsWith('-plugin/') && folder.find(place)?.isFolder && !folder.find(`${place}marketplace.json`)
  return isMarker ? { path: place, values: {} } : undefined
}
