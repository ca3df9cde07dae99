import type { Bundle } from '../bundles/model'
import type { Home } from '../store/home'
import { emptyBundle, readVersion } from '../store/receipts'
import type { InstallRecord } from '../store/records'

/** All of an installed plugin. One that can no longer be read comes back empty, with the cause. */
export function bundleOf(home: Home, { record }: { record: InstallRecord }): Bundle {
  try {
    return readVersion(home, record, record.summary.name).bundle
  } catch (error) {
    return emptyBundle(record, error)
  }
}
