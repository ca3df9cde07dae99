import { toDiagnostic } from '../base'
import type { BundleFolder } from './folder/bundle-folder'
import { readBesideManifests, readLayouts } from './formats/layout'
import { FORMATS } from './formats/registry'
import type { Manifest, Reading } from './reading'

interface Detection {
  /** In order of precedence. */
  readings: Reading[]
  /** Those of them that come from a manifest or a vendor's folder. */
  declared: Reading[]
}

/** Every way to read the folder; none where it is no plugin. Throws where no manifest of it is usable. */
export function detect(folder: BundleFolder, entry?: Manifest): Detection {
  const declared = readManifests(folder, entry)
  const [first] = declared
  if (!first) return { readings: readLayouts(folder, entry), declared }
  const layouts = first.shutsOut ? [] : readBesideManifests(folder, entryAfter(declared, entry))
  return { readings: [...declared, ...layouts], declared }
}

function readManifests(folder: BundleFolder, entry?: Manifest): Reading[] {
  const earlier: Reading[] = []
  const faults = new Map<string, unknown>()
  for (const { manifest, read, isDecisive } of FORMATS) {
    try {
      const reading = read(folder, { earlier, entry: entryAfter(earlier, entry) })
      if (reading) earlier.push(reading)
      if (reading?.shutsOut === 'formats') break
    } catch (error) {
      if (isDecisive) throw error
      if (!faults.has(manifest)) faults.set(manifest, error)
    }
  }
  for (const [path, error] of faults) {
    if (earlier.length === 0) throw error
    folder.report(toDiagnostic(error, path))
  }
  return earlier
}

/** An entry goes with the first Claude reading, and with no later one. */
function entryAfter(readings: Reading[], entry?: Manifest): Manifest | undefined {
  return readings.some(({ usedEntry }) => usedEntry) ? undefined : entry
}
