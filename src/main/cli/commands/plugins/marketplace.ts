import type { Command } from '@commander-js/extra-typings'
import { counted } from '../../../../shared/labels'
import { currentHome } from '../../../store'
import { showMarketplace, showMarketplaces, showMatches } from '../../output/marketplace'
import { examples, print } from '../../output/print'
import { withProgress } from '../../output/progress'

const SOURCE = 'a folder, catalogue file, owner/repo, git URL (with #ref) or URL of a marketplace.json'

export function register(plugins: Command): void {
  plugins
    .command('search')
    .description('find plugins in the added marketplaces')
    .argument('<words...>')
    .addHelpText('after', examples('plugins search code review'))
    .action(async (words, _, command) => {
      const { searchEntries } = await import('../../../services/marketplaces/search')
      print(command, { plugins: await searchEntries(currentHome(), words.join(' ')) }, (found) =>
        showMatches(found.plugins),
      )
    })

  const marketplace = plugins
    .command('marketplace')
    .description('browse, add and refresh catalogues of plugins')

  marketplace
    .command('list')
    .description("list a marketplace's plugins, or with no source the marketplaces")
    .argument('[source]', `the name of an added marketplace, ${SOURCE}`)
    .option('--details', 'also read the plugins that need no fetch, and say what each holds')
    .addHelpText(
      'after',
      examples('plugins marketplace list', 'plugins marketplace list cursor/plugins --details'),
    )
    .action(async (source, { details: facts }, command) => {
      if (source !== undefined) {
        const { viewMarketplace } = await import('../../../services/marketplaces/view')
        return print(
          command,
          await withProgress((task) => viewMarketplace(currentHome(), source, { facts }, task)),
          showMarketplace,
        )
      }
      const { listMarketplaces } = await import('../../../services/marketplaces/list')
      const { WELL_KNOWN_MARKETPLACES } = await import('../../../services/marketplaces/well-known')
      const marketplaces = await listMarketplaces(currentHome(), { facts })
      const suggested = WELL_KNOWN_MARKETPLACES.filter(
        ({ name }) => !marketplaces.some((added) => added.name === name),
      )
      print(command, { marketplaces, suggested }, (result) => {
        const offers = result.suggested.map(
          (offer) => `\n  plugboard plugins marketplace add ${offer.source}`,
        )
        return (
          showMarketplaces(result.marketplaces) +
          (offers.length > 0 ? `\n\nMore to add:${offers.join('')}` : '')
        )
      })
    })

  marketplace
    .command('add')
    .description('remember a marketplace, so that it can be searched and browsed offline')
    .argument('<source>', SOURCE)
    .option('--name <name>', 'call it this, not what it calls itself')
    .addHelpText('after', examples('plugins marketplace add anthropics/claude-plugins-official'))
    .action(async (source, options, command) => {
      const { addMarketplace } = await import('../../../services/marketplaces/manage')
      const added = await withProgress((task) => addMarketplace(currentHome(), source, options, task))
      print(
        command,
        added,
        ({ name, plugins }) =>
          `Added ${name}, with ${counted(plugins.length, 'plugin')}. Install one with \`plugboard plugins install NAME@${name}\`.`,
      )
    })

  marketplace
    .command('refresh')
    .alias('update')
    .description('fetch added marketplaces again; one that fails keeps its last good copy')
    .argument('[names...]', 'by default, all')
    .addHelpText(
      'after',
      examples('plugins marketplace refresh', 'plugins marketplace refresh cursor-plugins'),
    )
    .action(async (names, _, command) => {
      const { refreshMarketplaces } = await import('../../../services/marketplaces/manage')
      const marketplaces = await withProgress((task) => refreshMarketplaces(currentHome(), names, task))
      const failures = marketplaces.flatMap(({ name, refreshError }) =>
        refreshError ? `${name}: ${refreshError}` : [],
      )
      const error = failures.length > 0 ? { code: 'refresh-failed', message: failures.join('\n') } : undefined
      print(command, { marketplaces, error }, (result) =>
        marketplaces.length > 0 ? showMarketplaces(result.marketplaces) : 'No marketplace has been added.',
      )
      if (error) process.exitCode = 1
    })

  marketplace
    .command('remove')
    .description('forget a marketplace; plugins installed from it stay')
    .argument('<name>')
    .addHelpText('after', examples('plugins marketplace remove cursor-plugins'))
    .action(async (name, _, command) => {
      const { removeMarketplace } = await import('../../../services/marketplaces/manage')
      print(
        command,
        await removeMarketplace(currentHome(), name),
        (removed) => `Removed ${removed.name}. Plugins installed from it stay.`,
      )
    })
}
