import type { Task } from '../../../shared/views/common'
import type { InstallRequest } from '../../../shared/views/review'
import { valueOf } from '../../base'
import { findById, type Home } from '../../store'
import type { Detail } from '../plugins/view'
import { findProject } from '../projects'
import type { Wanted } from './candidate'
import { Catalogues } from './catalogues'
import { dependenciesOf, versionsWith } from './dependencies'
import { prepare, type PreparedInstall } from './plan'
import { instanceId, resolveRequest } from './request'
import { stage } from './stage'

/** Fetches and reviews what the user asked for, with its dependencies. Nothing of it runs or is installed yet. */
export function prepareInstall(
  home: Home,
  request: InstallRequest,
  task: Task = {},
  detail: Detail = {},
): Promise<PreparedInstall> {
  const project = request.project && findProject(home, request.project)
  return prepare(home, { ...detail, force: request.force, project }, task, async ({ scratch, installed }) => {
    const records = [...installed.values()]
    const lookUp = new Catalogues(home, records, task)
    const asked = (await stage(await resolveRequest(home, request, lookUp), scratch, task)).map(valueOf)
    return [...asked, ...(await dependenciesOf(asked, versionsWith(records, asked), scratch, lookUp, task))]
  })
}

/** Another instance of an installed plugin, from what its origin holds now. */
export function prepareInstance(
  home: Home,
  typed: string,
  name: string,
  task: Task = {},
): Promise<PreparedInstall> {
  const as = instanceId(name)
  return prepare(home, {}, task, async ({ scratch, installed }) => {
    const records = [...installed.values()]
    const record = findById(records, typed)
    const wanted = await new Catalogues(home, records, task).latest(record)
    return (await stage([{ ...wanted, id: record.origin.instanceOf ?? record.id, as }], scratch, task)).map(
      valueOf,
    )
  })
}

export interface KnownOrigin extends Pick<Wanted, 'id' | 'origin' | 'from' | 'expectedHash'> {
  /** Files that are on this disk already, to use in place of a fetch. */
  copy?: { folder: string; commit?: string }
}

/** Exactly these plugins, with no dependency added. `force` lets them replace namesakes and pinned versions. */
export function prepareOrigins(
  home: Home,
  origins: KnownOrigin[],
  task: Task = {},
  { force = false } = {},
): Promise<PreparedInstall> {
  const wanted = origins.map(({ copy, ...known }) => ({
    ...known,
    ...(copy && {
      from: { kind: 'folder' as const, path: copy.folder, within: copy.folder },
      commit: copy.commit,
    }),
  }))
  return prepare(home, { force }, task, async ({ scratch }) =>
    (await stage(wanted, scratch, task)).map(valueOf),
  )
}
