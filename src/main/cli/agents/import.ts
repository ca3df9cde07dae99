import type { CommandUnknownOpts } from '@commander-js/extra-typings'
import { differencesOf, importVerdict } from '../../../shared/verdicts'
import type { ImportItem, ImportOffer, ImportResult } from '../../../shared/views/agents'
import type { ErrorView } from '../../../shared/views/common'
import { itemsOf, prepareImport } from '../../services'
import { currentHome } from '../../store'
import { canAsk, confirm } from '../ask'
import { decideAll } from '../install/decide-all'
import { showChanged } from '../install/outcome'
import { showWithheld } from '../output/agents'
import { automationSection } from '../output/automation'
import { inert, print } from '../output/print'
import { withProgress } from '../output/progress'
import { showDiagnostic } from '../output/status'
import { style } from '../output/style'
import { table } from '../output/table'

interface Options {
  only?: string[]
  dryRun?: boolean
  yes?: boolean
  automation?: boolean
}

export async function importFrom(
  command: CommandUnknownOpts,
  id: string,
  { only, dryRun, yes, automation }: Options,
): Promise<void> {
  const prepared = await withProgress((task) => prepareImport(currentHome(), { agent: id, only }, task))
  const { offer, reviews } = prepared
  try {
    // What could be read is still imported.
    const [unreadable] = offer.diagnostics
    if (unreadable) process.exitCode = 1
    if (dryRun)
      return print(command, { ...offer, reviews, error: unreadable }, (shown) =>
        showOffer(shown, 'to import'),
      )
    const hasNews = itemsOf(offer).some(({ state }) => state === 'new')
    const decision = hasNews
      ? await decideAll(showOffer(inert(offer), 'to import'), reviews, 'Import?', yes)
      : { approved: false }
    const answers: Record<string, boolean> = {}
    for (const review of reviews.filter(({ plugin }) =>
      offer.plugins.some((item) => item.id === plugin.id && item.ranAutomation),
    )) {
      const { id } = review.plugin
      const question = [
        style.bold(inert(id)),
        ...automationSection(inert(review.automation))[1],
        `This was at work in ${offer.name}. Switch it on in your agents?`,
      ]
      if (automation || (!yes && canAsk() && (await confirm(question.join('\n'))))) answers[id] = true
    }
    const result = await withProgress((task) => prepared.commit({ ...decision, automation: answers }, task))
    for (const item of result.plugins.filter(({ id }) => answers[id])) item.ranAutomation = undefined
    const { ok, message } = importVerdict(offer, result)
    const undone: ErrorView | undefined = ok ? undefined : { code: 'not-imported', message }
    if (undone) process.exitCode = 1
    const verdict = undone ? style.yellow(message) : hasNews && message
    print(command, { ...result, error: unreadable ?? undone }, (shown) => showResult(shown, verdict))
  } finally {
    prepared.discard()
  }
}

function showOffer(
  { name, plugins, marketplaces, servers, policy, diagnostics }: ImportOffer,
  news: string,
): string {
  const states = {
    new: style.green(news),
    present: style.dim('already here'),
    skipped: style.yellow('skipped'),
  }
  const rowsOf = (kind: string, items: ImportItem[]): string[][] =>
    items.map(({ id, state, detail, enabled, reason }) => [
      kind,
      id,
      states[state],
      [detail, enabled === false && '(switched off)', reason].filter(Boolean).join(' '),
    ])
  const rows = [
    ...rowsOf('plugin', plugins),
    ...rowsOf('marketplace', marketplaces),
    ...rowsOf('server', servers),
    ...rowsOf('policy', policy),
  ]
  const differing = [...plugins, ...servers].flatMap((item) => {
    const lines = differencesOf(item)
    return lines.length > 0 ? [style.bold(item.id), ...lines.map((text) => `  ${text}`)] : []
  })
  return (
    [
      table(rows),
      differing.length > 0 && `\nWhat will differ:\n${differing.join('\n')}`,
      ...diagnostics.map(showDiagnostic),
    ]
      .filter(Boolean)
      .join('\n') || `${name} has nothing to import.`
  )
}

function showResult(result: ImportResult, verdict: string | false): string {
  const withheld = result.withheld.map((overlap) => showWithheld(overlap.name, overlap))
  const { agent, name } = result
  const next =
    result.withheld.some((overlap) => overlap.agent === agent) &&
    `To switch off those copies in ${name} and use Plugboard's, connect it and run \`plugboard agents move-in ${agent}\`.`
  return [
    showOffer(result, 'imported'),
    showChanged('Installed', result.installed),
    verdict,
    withheld.join('\n'),
    next,
  ]
    .filter(Boolean)
    .join('\n\n')
}
