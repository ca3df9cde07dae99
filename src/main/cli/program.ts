import { Command, CommanderError } from '@commander-js/extra-typings'
import { refreshLauncher } from '../agents'
import { APP_VERSION, describeError } from '../base'
import { followingChanges } from '../services'
import { currentHome } from '../store'
import type { groupsFor } from './groups'
import { printNews } from './output/news'
import { printFailure } from './output/print'

const EXIT_FAILURE = 1
const EXIT_USAGE = 2

export async function runCli(args: string[], loadGroups: typeof groupsFor): Promise<void> {
  const program = new Command('plugboard')
    .description('Install agent plugins once, and use them in every agent.')
    .version(APP_VERSION)
    .option('--json', 'print one JSON document')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
  const json = args.includes('--json')

  refreshLauncher(currentHome())
  try {
    for (const { register } of await loadGroups(args)) register(program)
    await followingChanges(currentHome(), () => program.parseAsync(args, { from: 'user' }), printNews)
  } catch (error) {
    if (!(error instanceof CommanderError)) {
      const failure = describeError(error)
      printFailure(failure, json)
      process.exitCode = failure.code === 'usage' ? EXIT_USAGE : EXIT_FAILURE
    } else if (error.exitCode !== 0) {
      const message =
        error.code === 'commander.help' ? 'name a command' : error.message.replace(/^error: /, '')
      printFailure({ code: 'usage', message, hint: 'Add --help to see the usage.' }, json)
      process.exitCode = EXIT_USAGE
    }
  }
}
