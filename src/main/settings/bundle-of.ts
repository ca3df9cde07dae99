import type { Bundle } from '../bundles'
import { emptyBundle, readVersion, type Home, type InstallRecord } from '../store'

/** All of an installed plugin. One that can no longer be read comes back empty, with the cause. */
export function bundleOf(home: Home, { record }: { record: InstallRecord }): Bundle {
  try {
    return readVersion(home, record, record.summary.name).bundle
  } catch (error) {
    return emptyBundle(record, error)
  }
}
