import { own } from '../../base'
import { projectEntry, type Setup } from '../../settings'
import type { ConfigEdit } from '../../store'
import type { TeamFile } from './team-file'

/** Sets a plugin's switches as the file has them. For one project, it leaves alone what holds in the others. */
export function switchEdits({ config, plugins, project }: Setup, team: TeamFile, id: string): ConfigEdit[] {
  const { enabled = false, disabled } = own(team.plugins, id) ?? {}
  const at = ['plugins', 'entries', id]
  const parts: ConfigEdit = [[...at, 'disabled'], disabled]
  if (!project) return [[[...at, 'enabled'], enabled], parts]

  const { key } = projectEntry(config, project)
  const here: ConfigEdit = [['projects', key, 'plugins', id], enabled]
  const installed = plugins.find((plugin) => plugin.id === id)
  if (!installed) return [here, [[...at, 'enabled'], false], parts]
  const isOnElsewhere =
    installed.enabledEverywhere ||
    Object.entries(config.projects ?? {}).some(([other, entry]) => other !== key && own(entry.plugins, id))
  return enabled && !isOnElsewhere ? [here, parts] : [here]
}
