import { toDiagnostic } from '../base/errors'
import type { Bundle } from '../bundles/model'
import { readBundle } from '../bundles/read-bundle'
import type { Home } from '../store/home'
import { readReceipt, rootOf, type InstallRecord } from '../store/records'

/** All of an installed plugin. One that can no longer be read comes back empty, with the cause. */
export function bundleOf(home: Home, { record }: { record: InstallRecord }): Bundle {
  const { id, origin, current, summary } = record
  try {
    return origin.source.kind === 'link'
      ? readBundle(rootOf(home, record), { entry: origin.entry, fallbackName: summary.name })
      : readReceipt(home, id, current.key).bundle
  } catch (error) {
    const { counts, settings, automation, ...facts } = summary
    const diagnostics = [toDiagnostic(error)]
    return {
      ...facts,
      skills: [],
      mcpServers: [],
      lspServers: [],
      hookPacks: [],
      subagents: [],
      rules: [],
      hookSets: [],
      inert: [],
      diagnostics,
    }
  }
}
