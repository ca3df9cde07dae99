import type { Diagnostic } from '../../../shared/components'
import { isUnusable } from '../../../shared/components'
import type { PluginView } from '../../../shared/views/plugin'
import type { Review } from '../../../shared/views/review'
import { readFingerprints, rootOf, type Home, type InstallRecord } from '../../store'
import { describeOriginInFull } from '../plugins/origin'
import { viewBundle } from '../plugins/view'
import { ownServerWarnings, removedComponents, withFormer } from './against-installed'
import { reviewAutomation } from './automation'
import type { Candidate } from './candidate'
import { changedCode } from './changed-code'
import { withExistingValues } from './existing-values'
import { exposureOf } from './exposure'
import { foldersWithoutPackages } from './npm-folders'
import type { Ownership } from './owners'
import { isSameOrigin, needsApproval, predecessorOf } from './replacement'
import { holdsVersion } from './same-version'

export async function reviewOf(
  home: Home,
  candidate: Candidate,
  installed: InstallRecord | undefined,
  { owner, warning }: Ownership,
): Promise<Review> {
  const { id, origin, bundle, version, root, files, bytes, dependencyOf } = candidate
  const plugin = await viewBundle(home, bundle, {
    id,
    owner,
    instance: origin.instanceOf && id,
    root,
    origin: describeOriginInFull(origin),
    commit: version.commit,
  })
  const replaced =
    predecessorOf(candidate, installed) && holdsVersion(installed!, version.contentHash, origin)
      ? undefined
      : installed
  const isSuccessor = replaced && isSameOrigin(replaced.origin, origin)
  const exposure = exposureOf(bundle, isSuccessor ? replaced.summary : undefined)
  exposure.variables = await withExistingValues(home, bundle, exposure.variables)
  return {
    plugin: withWarning(
      {
        ...plugin,
        instanceOf: origin.instanceOf,
        diagnostics: [...plugin.diagnostics, ...ownServerWarnings(home, plugin)],
      },
      warning,
    ),
    files: files.length,
    bytes,
    ...(replaced ? withFormer(exposure, exposureOf(replaced.summary)) : exposure),
    needsApproval: needsApproval(candidate, installed),
    nothingRuns: plugin.components.every(isUnusable),
    automation: reviewAutomation(bundle, predecessorOf(candidate, installed)),
    offersInstallDeps: foldersWithoutPackages(root, bundle).length > 0,
    dependencyOf,
    isInstalled: installed && !replaced,
    update: replaced && (await updateOf(home, candidate, replaced, plugin)),
  }
}

export function withWarning(plugin: PluginView, warning?: Diagnostic): PluginView {
  return warning ? { ...plugin, diagnostics: [...plugin.diagnostics, warning] } : plugin
}

async function updateOf(
  home: Home,
  candidate: Candidate,
  installed: InstallRecord,
  plugin: PluginView,
): Promise<Review['update']> {
  const { fileChanges } = await import('./file-changes')
  const { key, version, commit } = installed.current
  const before = { root: rootOf(home, installed), files: readFingerprints(home, installed.id, key) ?? [] }
  const changes = candidate.origin.source.kind === 'link' ? [] : fileChanges(before, candidate)
  return {
    fromVersion: version,
    fromCommit: commit,
    changes,
    changedCode: predecessorOf(candidate, installed) ? changedCode(candidate, installed, changes) : [],
    removed: await removedComponents(home, installed, plugin),
  }
}
