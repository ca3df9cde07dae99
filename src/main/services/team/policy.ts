import type { Difference } from '../../../shared/views/team'
import { own } from '../../base'
import { projectEntry } from '../../settings'
import type { Config, ConfigEdit, ToolPolicy } from '../../store'
import type { TeamFile } from './team-file'

export interface PolicyEdit {
  difference: Difference
  edit: ConfigEdit
  /** As much of it as replaces no rule of the user's; absent where that is nothing. */
  withoutYes?: ConfigEdit
}

/** The file's `tools` replaces the user's, or those for the project. Agents that it does not name keep their own. */
export function policyChanges(config: Config, team: TeamFile, project?: string): PolicyEdit[] {
  const here = project && projectEntry(config, project)
  const [at, ours] = here ? [['projects', here.key], here.entry] : [[], config]
  return [
    ...changesAt([...at, 'tools'], ours.tools, team.tools, ['profile', 'allow', 'deny', 'mode']),
    ...Object.entries(team.agents).flatMap(([id, { tools }]) =>
      changesAt([...at, 'agents', 'entries', id, 'tools'], own(ours.agents?.entries, id)?.tools, tools, [
        'profile',
        'allow',
        'deny',
      ]),
    ),
  ]
}

function changesAt(
  path: string[],
  ours: ToolPolicy = {},
  theirs: ToolPolicy,
  keys: (keyof ToolPolicy)[],
): PolicyEdit[] {
  return keys.flatMap((key): PolicyEdit | [] => {
    const [from, to] = [inWords(ours[key]), inWords(theirs[key])]
    if (from === to) return []
    const keyPath = [...path, key]
    const change = !from ? `set to ${to}` : to ? `change from ${from} to ${to}` : `remove ${from}`
    const edit: ConfigEdit = [keyPath, theirs[key]]
    const bothDenials: ConfigEdit = [keyPath, [...new Set([...(ours.deny ?? []), ...(theirs.deny ?? [])])]]
    return {
      difference: { kind: 'policy', subject: keyPath.join('.'), change },
      edit,
      withoutYes: key === 'deny' ? bothDenials : from ? undefined : edit,
    }
  })
}

function inWords(value: string | string[] = []): string {
  return [...new Set([value].flat())].sort().join(', ')
}
