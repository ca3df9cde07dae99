import type { Command } from '@commander-js/extra-typings'
import { valueAt } from '../../../shared/value-at'
import type { SettingsView, TrustReview } from '../../../shared/views/settings'
import { PlugboardError } from '../../base'
import { reviewTrust, showSettings, trustWorkspace } from '../../services'
import { currentHome } from '../../store'
import { canAsk, confirm } from '../ask'
import { examples, inert, print } from '../output/print'
import { showDiagnostic } from '../output/status'
import { style } from '../output/style'
import { table } from '../output/table'

export function register(program: Command): void {
  program
    .command('settings')
    .description('see the effective settings')
    .command('show')
    .description('show each effective value and the layer that set it')
    .option('--workspace <dir>', 'the project folder', '.')
    .action(({ workspace }, command) => print(command, showSettings(currentHome(), workspace), showValues))

  program
    .command('trust')
    .description("let a project's own code and settings run, until its settings file changes")
    .argument('[dir]', 'the project folder', '.')
    .option('-y, --yes', 'do not ask')
    .option('--revoke', 'take the trust back')
    .addHelpText('after', examples('trust', 'trust ~/work/shop --yes'))
    .action(async (folder, { yes, revoke }, command) => {
      const home = currentHome()
      const review = reviewTrust(home, folder)
      if (!revoke && !yes && !review.trusted) await askForTrust(review)
      const result = await trustWorkspace(home, folder, revoke ? undefined : review.hash)
      print(
        command,
        result,
        ({ workspace, trusted }) =>
          `${workspace} is ${trusted ? 'trusted until its settings file changes' : 'not trusted'}.`,
      )
    })
}

function showValues({ settings, sources, diagnostics }: SettingsView): string {
  const rows = Object.entries(sources).map(([path, source]) => [
    path,
    source,
    JSON.stringify(valueAt(settings, path)),
  ])
  const values = rows.length > 0 ? table(rows, { header: ['KEY', 'SET BY', 'VALUE'] }) : 'Nothing is set.'
  return [values, ...diagnostics.map(showDiagnostic)].join('\n')
}

async function askForTrust(review: TrustReview): Promise<void> {
  if (!canAsk()) {
    throw new PlugboardError('needs-confirmation', 'Trust needs a yes, and there is no terminal to ask on.', {
      hint: `Look over ${Object.keys(review.guarded).length > 0 ? review.file : review.workspace}, then add --yes.`,
    })
  }
  const { workspace, file, guarded } = inert(review)
  const lines = Object.entries(guarded).map(
    ([path, value]) => `  ${style.bold(path)}  ${JSON.stringify(value)}`,
  )
  console.error(`Servers may then run the programs and packages of ${workspace}.`)
  if (lines.length > 0) console.error([`${file} sets:`, ...lines].join('\n'))
  if (!(await confirm('These run with your permissions. Trust them?'))) {
    throw new PlugboardError('declined', 'The workspace was not trusted.')
  }
}
