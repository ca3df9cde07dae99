import type { Command } from '@commander-js/extra-typings'
import { PlugboardError } from '../../../base'
import { currentHome } from '../../../store'
import { examples, print } from '../../output/print'
import { PROJECT_OPTION } from '../../project-option'

const YES = ['-y, --yes', 'approve what it runs, without asking'] as const
const NEVER_ASKS = ['-y, --yes', 'accepted for scripts; this command asks nothing'] as const
const INSTALL_DEPS = [
  '--install-deps',
  'run `npm ci --ignore-scripts` where a server lacks its packages',
] as const
const AUTOMATION = [
  '--automation',
  'hand its hooks, always-on rules, inline shell and permissions to your agents',
] as const
const NO_AUTOMATION = ['--no-automation', 'switch that automation off'] as const

export function register(plugins: Command): void {
  plugins
    .command('install')
    .description('install plugins from folders, archives, git, npm or a marketplace')
    .argument('<sources...>', 'folders, archives, git URLs, owner/repo, npm:NAME or NAME@MARKETPLACE')
    .option('-m, --marketplace <source>', 'take the names from this marketplace, added or not')
    .option(...YES)
    .option(...AUTOMATION)
    .option(...NO_AUTOMATION)
    .option('--as <name>', 'make a separate instance, with its own options, sign-ins, data and tool names')
    .option('--link', 'use the folder where it is, so that edits take effect at once')
    .option(...PROJECT_OPTION)
    .option('--force', 'replace a namesake from another origin, or a pinned version')
    .option(...INSTALL_DEPS)
    .option('--dry-run', 'show the review and install nothing')
    .addHelpText(
      'after',
      examples(
        'plugins install ./my-plugin',
        'plugins install owner/repo#v1.2.0:plugins/kit',
        'plugins install slack@north --as slack-work',
        'plugins install kit notes --marketplace owner/repo --yes',
      ),
    )
    .action(async (sources, { marketplace, as, link, force, project, ...options }, command) => {
      const { install } = await import('../../install/actions')
      await install(
        command,
        { sources, marketplace, as, link, force, project: project === true ? '.' : project },
        options,
      )
    })

  plugins
    .command('approve')
    .description("let a plugin's servers and hook packs run, or switch its automation")
    .argument('<id>')
    .option(...YES)
    .option(...AUTOMATION)
    .option(...NO_AUTOMATION)
    .option(...INSTALL_DEPS)
    .addHelpText(
      'after',
      examples(
        'plugins approve kit',
        'plugins approve kit --automation',
        'plugins approve kit --no-automation',
      ),
    )
    .action(async (id, options, command) =>
      (await import('../../install/actions')).approve(command, id, options),
    )

  plugins
    .command('update')
    .description('update plugins from where they came')
    .argument('[ids...]')
    .option('--all', 'every plugin that is not pinned')
    .option('--check', 'only say which have an update')
    .option('--dry-run', 'show the review with its changed lines, and update nothing')
    .option(...YES)
    .option(...AUTOMATION)
    .option(...NO_AUTOMATION)
    .option(...INSTALL_DEPS)
    .addHelpText(
      'after',
      examples('plugins update --check', 'plugins update kit', 'plugins update --all --yes'),
    )
    .action(async (ids, options, command) => {
      const named = ids.length > 0
      if (named ? options.all : !(options.all ?? options.check ?? options.dryRun)) {
        throw new PlugboardError('usage', 'Name the plugins to update, or give --all.')
      }
      const { check, update } = await import('../../install/actions')
      await (options.check ? check : update)(command, named ? ids : undefined, options)
    })

  plugins
    .command('rollback')
    .description('go back to the version before the last update')
    .argument('<id>')
    .option(...NEVER_ASKS)
    .addHelpText('after', examples('plugins rollback kit'))
    .action(async (id, _, command) => {
      const { rollbackPlugin } = await import('../../../services/install/versions')
      const { showChanged } = await import('../../install/outcome')
      print(command, { plugins: [await rollbackPlugin(currentHome(), id)] }, (result) =>
        showChanged('Went back to', result.plugins),
      )
    })

  for (const [name, pinned] of [
    ['pin', true],
    ['unpin', false],
  ] as const) {
    plugins
      .command(name)
      .description(pinned ? 'keep a plugin at its version' : 'let a plugin be updated again')
      .argument('<id>')
      .addHelpText('after', examples(`plugins ${name} kit`))
      .action(async (id, _, command) => {
        const { setPinned } = await import('../../../services/install/versions')
        const plugin = await setPinned(currentHome(), id, pinned)
        print(command, { plugins: [plugin] }, () => `${pinned ? 'Pinned' : 'Unpinned'} ${plugin.id}.`)
      })
  }

  plugins
    .command('restore')
    .description('install a removed plugin again with all that was kept of it, or list those')
    .argument('[id]')
    .option(...YES)
    .option(...AUTOMATION)
    .option(...INSTALL_DEPS)
    .addHelpText('after', examples('plugins restore', 'plugins restore kit'))
    .action(async (id, options, command) =>
      (await import('../../install/actions')).restore(command, id, options),
    )

  plugins
    .command('uninstall')
    .description('remove plugins, keeping their options and data')
    .argument('<ids...>')
    .option('--purge', 'delete their options, secrets and data too, also after an earlier uninstall')
    .option(...NEVER_ASKS)
    .addHelpText('after', examples('plugins uninstall kit', 'plugins uninstall kit@south --purge'))
    .action(async (ids, { purge }, command) => {
      const { uninstallPlugins } = await import('../../../services/install/uninstall')
      const { showRemovals } = await import('../../install/outcome')
      const removed = await uninstallPlugins(currentHome(), ids, { purge, undoable: false })
      print(command, { removed }, (result) => showRemovals(result.removed))
    })
}
