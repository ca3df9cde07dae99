import type { Command } from '@commander-js/extra-typings'
import { currentHome } from '../../../store'
import { showPlugin, showPluginList } from '../../output/plugin'
import { examples, print } from '../../output/print'
import { showKnownUpdates } from '../../output/updates'
import { PROJECT_OPTION, projectFolder } from '../../project-option'

export function register(plugins: Command): void {
  plugins
    .command('list')
    .description('list the installed plugins')
    .option(...PROJECT_OPTION)
    .action(async ({ project }, command) => {
      const { listPluginsIn } = await import('../../../services/plugins/list')
      const { knownUpdates } = await import('../../../services/install/known-updates')
      const home = currentHome()
      print(
        command,
        {
          plugins: await listPluginsIn(home, await projectFolder(project)),
          updates: knownUpdates(home),
        },
        (result) =>
          [showPluginList(result.plugins), showKnownUpdates(result.updates)].filter(Boolean).join('\n\n'),
      )
    })

  plugins
    .command('inspect')
    .alias('info')
    .description('show what a plugin holds and what of it works; starts nothing')
    .argument('<plugin...>', 'an installed id, a folder or another source, or an entry of --marketplace')
    .option('--marketplace <source>', 'look the names up in this marketplace')
    .option(...PROJECT_OPTION)
    .addHelpText(
      'after',
      examples('plugins inspect ./my-plugin', 'plugins inspect project-notes --marketplace starter'),
    )
    .action(async (names, { marketplace, project }, command) => {
      const { inspectPlugins } = await import('../../../services/plugins/inspect')
      const result = {
        plugins: await inspectPlugins(currentHome(), names, {
          marketplace,
          workspace: await projectFolder(project),
        }),
      }
      print(command, result, (shown) => shown.plugins.map(showPlugin).join('\n\n\n'))
    })

  registerSwitch(plugins, 'enable', 'on')
  registerSwitch(plugins, 'disable', 'off')
}

function registerSwitch(plugins: Command, verb: 'enable' | 'disable', state: string): void {
  plugins
    .command(verb)
    .description(`switch plugins ${state}, or one component of a plugin`)
    .argument('<id...>')
    .option(
      '--component <name>',
      'only this skill, command, subagent, server or other part; may be repeated',
      (name, names: string[] = []) => [...names, name],
    )
    .option(...PROJECT_OPTION)
    .option('--dry-run', 'with --project, show which files would change')
    .option('-y, --yes', 'with --project, edit a file that the repository shares without asking')
    .addHelpText(
      'after',
      examples(
        `plugins ${verb} project-notes`,
        `plugins ${verb} project-notes --project`,
        `plugins ${verb} project-notes --component mcp:notes`,
      ),
    )
    .action(async (ids, options, command) =>
      (await import('./switch')).switchPlugins(command, ids, verb === 'enable', options),
    )
}
