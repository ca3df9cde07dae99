import type { ReactNode } from 'react'
import type { PluginRow } from '../../../../shared/views/plugin'
import { useQuery } from '../../../bridge/use-query'
import { nameOfProject, useProject } from '../../../places/project'
import { Button } from '../../../ui/button'
import { listed } from '../../../ui/format'
import { Notice } from '../../../ui/states'
import { switchInProject } from '../../projects/switch-plugin'

const stateOf = (isOn: boolean): string => (isOn ? 'on' : 'off')

/** Says where a plugin is off, and where a project has it otherwise than the rest. */
export function Whereabouts({ id, enabled, enabledEverywhere = enabled }: PluginRow): ReactNode {
  const { project } = useProject()
  const projects = useQuery('projects.list').data ?? []
  const chosen = projects.filter(({ plugins }) => Object.hasOwn(plugins, id))
  const others = chosen.filter(({ plugins }) => plugins[id] !== enabled).map(({ name }) => name)
  const isChosenHere = chosen.some(({ root }) => root === project)

  if (project && (isChosenHere || enabled !== enabledEverywhere)) {
    const reset = <Button onClick={() => switchInProject({ id, project })}>As elsewhere</Button>
    return (
      <Notice severity="info" action={isChosenHere && reset}>
        It is {stateOf(enabled)} in {nameOfProject(project)}
        {!isChosenHere && ', by that project’s own settings'}, and {stateOf(enabledEverywhere)} by default.
      </Notice>
    )
  }
  if (!project && others.length > 0) {
    return (
      <Notice severity="info">
        It is {stateOf(enabled)} everywhere but in {listed(others)}.
      </Notice>
    )
  }
  return !enabled && <Notice severity="info">This plugin is off, so agents get nothing from it.</Notice>
}
