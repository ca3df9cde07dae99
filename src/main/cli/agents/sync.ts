import type { CommandUnknownOpts as Command } from '@commander-js/extra-typings'
import { syncVerdict } from '../../../shared/verdicts'
import type { ErrorView } from '../../../shared/views/common'
import type { Difference, SyncPlan, SyncRequest, SyncResult } from '../../../shared/views/team'
import { currentHome } from '../../store'
import { decideAll } from '../install/decide-all'
import { showChanged } from '../install/outcome'
import { inert, print } from '../output/print'
import { withProgress } from '../output/progress'
import { showReview } from '../output/review'
import { style } from '../output/style'
import { table } from '../output/table'

export async function check(command: Command, request: SyncRequest): Promise<void> {
  const { checkSync } = await import('../../services/team/check')
  const plan = checkSync(currentHome(), request)
  print(command, { ...plan, error: failure({ ...plan, held: plan.differences }) }, showPlan)
}

export async function sync(
  command: Command,
  request: SyncRequest,
  { dryRun, yes }: { dryRun?: boolean; yes?: boolean },
): Promise<void> {
  const { prepareSync } = await import('../../services/team/sync')
  const prepared = await withProgress((task) => prepareSync(currentHome(), request, task))
  const { plan, reviews } = prepared
  try {
    if (dryRun) {
      return print(command, { ...plan, reviews }, (shown) =>
        [...shown.reviews.map((review) => showReview(review)), showPlan(shown)].join('\n\n'),
      )
    }
    const decision =
      plan.inSync && reviews.length === 0
        ? { approved: false }
        : await decideAll(showPlan(inert(plan)), reviews, 'Sync?', yes)
    const result = await withProgress((task) => prepared.commit(decision, task))
    print(command, { ...result, error: failure(result) }, showResult)
  } finally {
    prepared.discard()
  }
}

/** Also sets the exit status. */
function failure(result: SyncPlan & Pick<SyncResult, 'held'>): ErrorView | undefined {
  const { ok, message } = syncVerdict(result)
  if (ok) return undefined
  process.exitCode = 1
  return { code: 'out-of-sync', message }
}

function showPlan(plan: SyncPlan): string {
  if (plan.inSync) return showMatch(plan)
  return `To match ${plan.file}:\n${showDifferences(plan.differences)}`
}

function showResult(result: SyncResult): string {
  const { differences, installed, held } = result
  const isHeld = ({ kind, subject }: Difference): boolean =>
    held.some((other) => other.kind === kind && other.subject === subject)
  const done = differences.filter(
    (one) => !['install', 'replace', 'names'].includes(one.kind) && !isHeld(one),
  )
  const { ok, message, hint } = syncVerdict(result)
  return [
    showChanged('Installed', installed),
    showDifferences(done),
    ok ? showMatch(result) : `${style.yellow(`${message} Not done:`)}\n${showDifferences(held)}`,
    hint && `${hint} Without a terminal, give it with --yes.`,
  ]
    .filter(Boolean)
    .join('\n')
}

function showMatch(plan: SyncPlan): string {
  const { extra, project } = plan
  const [state, pruning] = project ? ['on', 'switches them off'] : ['installed', 'removes them']
  const others =
    extra.length > 0 ? `\n${style.dim(`Also ${state} here: ${extra.join(', ')}. --prune ${pruning}.`)}` : ''
  return syncVerdict({ ...plan, held: [] }).message + others
}

function showDifferences(differences: Difference[]): string {
  return table(
    differences.map(({ subject, change }) => [subject, change]),
    { indent: '  ' },
  )
}
