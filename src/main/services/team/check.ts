import { resolve } from 'node:path'
import type { Difference, SyncPlan, SyncRequest } from '../../../shared/views/team'
import { own } from '../../base'
import { readSetup, type InstalledPlugin, type Setup } from '../../settings'
import { alteredFiles, readFingerprints, type Home } from '../../store'
import { holdsContent } from '../install/same-version'
import { describeOrigin } from '../plugins/origin'
import { findProject } from '../projects'
import { nameDifferences, planNames } from './names'
import { policyChanges } from './policy'
import { entryHashOf } from './portable'
import { readTeamFile, type TeamFile, type TeamPlugin } from './team-file'

/** How this machine differs from a team file. Changes nothing and needs no network. */
export function checkSync(home: Home, request: SyncRequest): SyncPlan {
  return compare(setupFor(home, request), readTeamFile(resolve(request.file)), request)
}

export function setupFor(home: Home, { project }: SyncRequest): Setup {
  return readSetup(home, project && findProject(home, project))
}

export function compare(setup: Setup, team: TeamFile, { file, prune }: SyncRequest): SyncPlan {
  const names = planNames(setup, team, { file, prune }, true)
  const installed = new Map(setup.plugins.map((plugin) => [plugin.id, plugin]))
  const { project } = setup
  const extra = setup.plugins
    .filter(({ id, enabled }) => !own(team.plugins, id) && (enabled || !project))
    .map(({ id }) => id)
  const pruned = (subject: string): Difference =>
    project
      ? { kind: 'switch', subject, change: 'switch off' }
      : { kind: 'remove', subject, change: 'uninstall' }
  const differences: Difference[] = [
    ...Object.entries(team.plugins).flatMap(([id, wanted]) =>
      pluginDifferences(setup, id, wanted, installed.get(id)),
    ),
    ...(prune ? extra.map(pruned) : []),
    ...policyChanges(setup.config, names.team, project).map(({ difference }) => difference),
    // Names are shared by all projects, and the file's rules follow them.
    ...(project ? [] : nameDifferences(names.before, team.toolNames)),
  ]
  return {
    file: resolve(file),
    project,
    inSync: differences.length === 0,
    differences,
    extra: prune ? [] : extra,
  }
}

function pluginDifferences(
  { home, project }: Setup,
  subject: string,
  wanted: TeamPlugin,
  installed?: InstalledPlugin,
): Difference[] {
  const version = wanted.version ?? wanted.commit?.slice(0, 7)
  if (!installed) return [{ kind: 'install', subject, change: version ? `install ${version}` : 'install' }]

  const differences: Difference[] = []
  const replacement = replacementOf(home, wanted, installed)
  if (replacement)
    differences.push({
      kind: 'replace',
      subject,
      change: project ? `${replacement}, for every project` : replacement,
    })
  const [here, there] = [installed.entry.disabled ?? [], wanted.disabled ?? []]
  const switches = [
    ...(installed.enabled === wanted.enabled ? [] : [wanted.enabled ? 'switch on' : 'switch off']),
    ...there.filter((key) => !here.includes(key)).map((key) => `switch off ${key}`),
    ...here.filter((key) => !there.includes(key)).map((key) => `switch on ${key}`),
  ]
  return [...differences, ...switches.map((change) => ({ kind: 'switch' as const, subject, change }))]
}

function replacementOf(
  home: Home,
  wanted: TeamPlugin,
  { id, root, record }: InstalledPlugin,
): string | undefined {
  const { origin, current } = record
  if (wanted.source?.kind === 'link')
    return origin.source.kind === 'link' ? undefined : 'link its folder instead'
  const isSame =
    holdsContent(home, record, wanted.contentHash) &&
    origin.instanceOf === wanted.instanceOf &&
    entryHashOf(origin.entry) === (wanted.entryHash ?? entryHashOf(wanted.entry))
  if (!isSame)
    return `replace the one from ${describeOrigin(origin)} with ${wanted.version ?? 'the recorded content'}`
  const isAltered = alteredFiles(root, readFingerprints(home, id, current.key) ?? []).length > 0
  return isAltered ? 'restore its altered files' : undefined
}
