import type { Command } from '@commander-js/extra-typings'
import { PlugboardError } from '../../../base/errors'
import { currentHome } from '../../../store/home'
import { showPlugin, showPluginList } from '../../output/plugin'
import { examples, print } from '../../output/print'
import { showKnownUpdates } from '../../output/updates'

export function register(plugins: Command): void {
  plugins
    .command('list')
    .description('list the installed plugins')
    .action(async (_, command) => {
      const { listPlugins } = await import('../../../services/plugins/list')
      const { knownUpdates } = await import('../../../services/install/known-updates')
      const home = currentHome()
      print(command, { plugins: await listPlugins(home), updates: knownUpdates(home) }, (result) =>
        [showPluginList(result.plugins), showKnownUpdates(result.updates)].filter(Boolean).join('\n\n'),
      )
    })

  plugins
    .command('inspect')
    .alias('info')
    .description('show what a plugin holds and what of it works; starts nothing')
    .argument('<plugin...>', 'an installed id, a folder or another source, or an entry of --marketplace')
    .option('--marketplace <source>', 'look the names up in this marketplace')
    .addHelpText(
      'after',
      examples('plugins inspect ./my-plugin', 'plugins inspect project-notes --marketplace starter'),
    )
    .action(async (names, options, command) => {
      const { inspectPlugins } = await import('../../../services/plugins/inspect')
      const result = { plugins: await inspectPlugins(currentHome(), names, options) }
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
    .option('--component <name>', 'only this skill, command, server or hook pack')
    .addHelpText(
      'after',
      examples(`plugins ${verb} project-notes`, `plugins ${verb} project-notes --component mcp:notes`),
    )
    .action(async (ids, { component }, command) => {
      const { findComponent, setComponentEnabled, setPluginEnabled } =
        await import('../../../services/plugins/switches')
      const { viewPlugins } = await import('../../../services/plugins/view')
      const home = currentHome()
      if (component === undefined) {
        await setPluginEnabled(home, ids, verb === 'enable')
      } else {
        if (ids.length > 1) throw new PlugboardError('usage', '--component goes with one plugin.')
        const [plugin] = await viewPlugins(home, ids)
        await setComponentEnabled(
          home,
          plugin!.id,
          findComponent(plugin!.components, component),
          verb === 'enable',
        )
      }
      print(command, { plugins: await viewPlugins(home, ids) }, (result) =>
        result.plugins.map(({ id }) => `${component ? `${component} of ` : ''}${id} is ${state}.`).join('\n'),
      )
    })
}
