import type { CommandUnknownOpts as Command } from '@commander-js/extra-typings'
import type { ProjectSwitchPreview } from '../../../../shared/views/projects'
import { PlugboardError } from '../../../base'
import { findComponent, setComponentEnabled, setPluginEnabled, viewPlugins } from '../../../services'
import { currentHome } from '../../../store'
import { canAsk, confirm } from '../../ask'
import { showChanges } from '../../output/agents'
import { inert, print, wantsJson } from '../../output/print'

interface Options {
  component?: string[]
  project?: string | true
  dryRun?: boolean
  yes?: boolean
}

export async function switchPlugins(
  command: Command,
  ids: string[],
  enabled: boolean,
  options: Options,
): Promise<void> {
  const { component, project, dryRun } = options
  if (component !== undefined && (ids.length > 1 || project))
    throw new PlugboardError('usage', '--component goes with one plugin, and holds in every project.')
  if (dryRun && !project) throw new PlugboardError('usage', '--dry-run goes with --project.')
  if (project) return switchInProject(command, ids, enabled, options)

  const home = currentHome()
  const switched =
    component === undefined
      ? await setPluginEnabled(home, ids, enabled)
      : [await switchComponents(ids[0]!, component, enabled)]
  const plugins = wantsJson(command) ? await viewPlugins(home, switched) : []
  print(command, { plugins }, () =>
    inert(
      switched
        .map(
          (id) =>
            `${component ? `${component.join(', ')} of ` : ''}${id} ${component?.[1] ? 'are' : 'is'} ${enabled ? 'on' : 'off'}.`,
        )
        .join('\n'),
    ),
  )
}

async function switchComponents(typed: string, names: string[], enabled: boolean): Promise<string> {
  const [plugin] = await viewPlugins(currentHome(), [typed])
  const components = names.map((name) => findComponent(plugin!.components, name))
  for (const component of components) await setComponentEnabled(currentHome(), plugin!.id, component, enabled)
  return plugin!.id
}

async function switchInProject(
  command: Command,
  ids: string[],
  enabled: boolean,
  { project, dryRun, yes }: Options,
): Promise<void> {
  const { previewProjectSwitch, setEnabledInProject } = await import('../../../services/projects')
  const home = currentHome()
  const preview = await previewProjectSwitch(home, ids, enabled, typeof project === 'string' ? project : '.')
  if (dryRun) return print(command, preview, (shown) => showPreview(shown) || 'No file would change.')
  const asks = preview.sharedFiles.length > 0 && !yes && canAsk()
  if (asks && !(await confirm(`${showPreview(inert(preview))}\n\nGo on?`)))
    throw new PlugboardError('cancelled', 'Nothing was changed.')

  await setEnabledInProject(home, ids, enabled, preview.project)
  print(command, { ...preview, plugins: await viewPlugins(home, ids, preview.project) }, (result) =>
    [
      !asks && showPreview(result),
      ...result.plugins.map(({ id, enabledEverywhere }) => {
        const elsewhere =
          enabledEverywhere === enabled ? 'as it is elsewhere' : `and ${enabled ? 'off' : 'on'} elsewhere`
        return `${id} is ${enabled ? 'on' : 'off'} in ${result.project}, ${elsewhere}.`
      }),
    ]
      .filter(Boolean)
      .join('\n'),
  )
}

function showPreview({ changes, sharedFiles }: ProjectSwitchPreview): string {
  const notes = sharedFiles.map((file) => `${file} was there before, so git may show the change.`)
  return [showChanges(changes), ...notes].filter(Boolean).join('\n')
}
