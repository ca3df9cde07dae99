import type { Task } from '../../../shared/views/common'
import { attempt, describeError, PlugboardError, valueOf } from '../../base'
import { pluginId, slugOf, type Dependency } from '../../bundles'
import type { InstallRecord } from '../../store'
import type { Candidate, Wanted } from './candidate'
import type { Catalogues } from './catalogues'
import { stage } from './stage'

/** The version number of each plugin that is installed or staged, by id. */
type Versions = Map<string, string | undefined>

export function versionsWith(installed: InstallRecord[], staged: Candidate[]): Versions {
  return new Map([
    ...installed.map(({ id, current }) => [id, current.version] as const),
    ...staged.map(({ id, version }) => [id, version.version] as const),
  ])
}

/**
 * Stages what the candidates depend on, and what that depends on. One that no marketplace offers is a
 * warning on the plugin that needs it; one that is offered and cannot be fetched is an error.
 */
export async function dependenciesOf(
  candidates: Candidate[],
  present: Versions,
  scratch: string,
  lookUp: Catalogues,
  task: Task,
): Promise<Candidate[]> {
  const needs = candidates.flatMap((candidate) =>
    candidate.bundle.dependencies.map((dependency) => ({ candidate, dependency })),
  )
  if (needs.length === 0) return []

  const wanted = new Map<string, Wanted>()
  for (const { candidate, dependency } of needs) {
    if (idsFor(dependency, candidate).some((id) => present.has(id))) continue
    const found = await attempt(() => find(dependency, candidate, lookUp))
    if ('error' in found) {
      warn(candidate, `Needs the plugin "${dependency.name}". ${describeError(found.error).message}`)
    } else if (!present.has(found.value.id) && !wanted.has(found.value.id)) {
      wanted.set(found.value.id, { ...found.value, dependencyOf: candidate.id })
    }
  }

  const staged = (await stage([...wanted.values()], scratch, task)).map(valueOf)
  const versions = new Map([...present, ...versionsWith([], staged)])
  for (const { candidate, dependency } of needs) await checkRange(candidate, dependency, versions)
  return [...staged, ...(await dependenciesOf(staged, versions, scratch, lookUp, task))]
}

/** The ids under which a dependency may be installed. */
export function idsFor({ name, marketplace }: Dependency, { origin }: Pick<Candidate, 'origin'>): string[] {
  return [pluginId(name, marketplace ?? origin.marketplace?.name), pluginId(name)]
}

async function find(
  dependency: Dependency,
  { origin }: Candidate,
  lookUp: Catalogues,
): Promise<Wanted & { id: string }> {
  const { name } = dependency
  const marketplace = dependency.marketplace && slugOf(dependency.marketplace)
  const own = origin.marketplace
  if (own && (marketplace ?? own.name) === own.name) return lookUp.entry(own.source, name)
  if (!marketplace) throw new PlugboardError('not-found', 'It does not say from which marketplace.')
  // A bundle may name a marketplace that the user has added, never an address to fetch from.
  if (!lookUp.knows(marketplace))
    throw new PlugboardError('not-found', `Its marketplace "${marketplace}" is not added.`)
  if (own && !(await lookUp.allowsDependenciesOn(own.source, marketplace))) {
    throw new PlugboardError(
      'not-allowed',
      `"${own.name}" does not allow dependencies on "${marketplace}", so install it yourself.`,
    )
  }
  return lookUp.entry(marketplace, name)
}

async function checkRange(candidate: Candidate, dependency: Dependency, versions: Versions): Promise<void> {
  const actual = idsFor(dependency, candidate)
    .map((id) => versions.get(id))
    .find(Boolean)
  if (!dependency.version || !actual) return
  const { default: satisfies } = await import('semver/functions/satisfies.js')
  if (!satisfies(actual, dependency.version)) {
    warn(candidate, `Needs "${dependency.name}" ${dependency.version}, but its version is ${actual}.`)
  }
}

function warn({ bundle }: Candidate, message: string): void {
  bundle.diagnostics.push({ severity: 'warning', code: 'unmet-dependency', message })
}
