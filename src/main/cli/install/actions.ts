import type { CommandUnknownOpts as Command } from '@commander-js/extra-typings'
import type { PluginView } from '../../../shared/views/plugin'
import type { InstallRequest, Review } from '../../../shared/views/review'
import { PlugboardError } from '../../base'
import { viewChanged, type PreparedInstall } from '../../services'
import { currentHome } from '../../store'
import { canAsk } from '../ask'
import { print, wantsJson } from '../output/print'
import { withProgress } from '../output/progress'
import { showReview } from '../output/review'
import { decide, willAsk, type Consent } from './decide'
import { showChanged, showChangedCode, showChecks, showRemoved } from './outcome'

type Options = Consent & { dryRun?: boolean }

export async function install(command: Command, request: InstallRequest, options: Options): Promise<void> {
  const { prepareInstall } = await import('../../services/install/prepare')
  const prepared = await withProgress((task) =>
    prepareInstall(currentHome(), request, task, detailFor(command, options)),
  )
  if (options.dryRun) {
    prepared.discard()
    return print(
      command,
      { plugins: prepared.reviews.map(({ plugin }) => plugin), reviews: prepared.reviews },
      ({ reviews }) => showReviews(reviews),
    )
  }
  const plugins = await conclude(prepared, 'Install?', options)
  print(command, { plugins }, (result) => showChanged('Installed', result.plugins))
}

export async function update(command: Command, ids: string[] | undefined, options: Options): Promise<void> {
  const { prepareUpdate } = await import('../../services/install/update')
  const home = currentHome()
  const prepared = await withProgress((task) => prepareUpdate(home, ids, task, detailFor(command, options)))
  const { checks, reviews } = prepared
  const [failure] = checks.flatMap(({ error }) => error ?? [])
  if (options.dryRun || reviews.length === 0) prepared.discard()
  if (failure && checks.length === 1) throw new PlugboardError(failure.code, failure.message, failure)

  const updated = options.dryRun ? [] : await conclude(prepared, 'Update?', options)
  const updatedIds = updated.map(({ id }) => id)
  const others = checks.filter(({ id }) => !updatedIds.includes(id))
  if (ids && !options.dryRun && options.automation !== undefined) {
    const { setAutomation } = await import('../../services/install/automation')
    for (const { id, state } of others)
      if (state !== 'failed') await setAutomation(home, id, options.automation)
  }
  const plugins = [
    ...updated,
    ...(await viewChanged(
      home,
      others.map(({ id }) => id),
      detailFor(command, options),
    )),
  ]
  const result = {
    plugins,
    updated: updatedIds,
    checks,
    changedCode: reviews.flatMap(({ plugin: { id }, update }) =>
      update?.changedCode.length ? { id, files: update.changedCode } : [],
    ),
    reviews: options.dryRun ? reviews : undefined,
    error: failure,
  }
  print(command, result, (shown) => {
    const parts = [
      showReviews(shown.reviews ?? []),
      showChanged('Updated', shown.plugins.slice(0, updated.length)),
      options.dryRun ? '' : showChangedCode(shown.changedCode),
      showChecks(shown.checks.filter(({ id }) => !shown.updated.includes(id))),
    ]
    return parts.filter(Boolean).join('\n\n') || 'No plugins are installed.'
  })
  if (failure) process.exitCode = 1
}

export async function restore(command: Command, id: string | undefined, consent: Consent): Promise<void> {
  const { listRemoved, prepareRestore } = await import('../../services/install/restore')
  const home = currentHome()
  if (id === undefined)
    return print(command, { removed: listRemoved(home) }, ({ removed }) => showRemoved(removed))
  const plugins = await conclude(
    await withProgress((task) => prepareRestore(home, id, task)),
    'Restore?',
    consent,
  )
  print(command, { plugins }, (result) => showChanged('Restored', result.plugins))
}

export async function check(command: Command, ids: string[] | undefined): Promise<void> {
  const { checkUpdates } = await import('../../services/install/update')
  const checks = await withProgress((task) => checkUpdates(currentHome(), ids, task))
  const [error] = checks.flatMap((one) => one.error ?? [])
  print(command, { checks, error }, (result) => showChecks(result.checks) || 'No plugins are installed.')
  if (error) process.exitCode = 1
}

/** With no terminal, the command itself is the yes. Withdrawing automation approves nothing. */
export async function approve(command: Command, id: string, consent: Consent): Promise<void> {
  const { approvePlugin, reviewInstalled } = await import('../../services/install/approve')
  const home = currentHome()
  if (consent.automation === false) {
    const { setAutomation } = await import('../../services/install/automation')
    const plugin = await setAutomation(home, id, false)
    return print(command, { plugins: [plugin] }, () => `The automation of ${plugin.id} is off.`)
  }
  const review = await reviewInstalled(home, id)
  const decision = await decide([review], 'Approve?', consent)
  if (decision.installDeps) {
    const { installDeps } = await import('../../services/install/install-deps')
    await withProgress((task) => installDeps(home, id, task))
  }
  const plugins = [await approvePlugin(home, id, review.plugin.root, decision.automation?.[review.plugin.id])]
  const wasShown = willAsk([review], consent)
  print(
    command,
    { plugins, review: { ...review, automation: { ...review.automation, state: plugins[0]!.automation } } },
    (result) =>
      [...(wasShown ? [] : [showReview(result.review)]), showChanged('Approved', result.plugins)].join(
        '\n\n',
      ),
  )
}

/** Routes are in a review and in JSON, and not in the lines that tell what was done. */
function detailFor(command: Command, { dryRun, yes }: Options): { withoutRoutes: boolean } {
  return { withoutRoutes: !wantsJson(command) && !dryRun && (yes === true || !canAsk()) }
}

async function conclude(
  prepared: PreparedInstall,
  question: string,
  consent: Consent,
): Promise<PluginView[]> {
  try {
    const decision = await decide(prepared.reviews, question, consent)
    return await withProgress((task) => prepared.commit(decision, task))
  } finally {
    prepared.discard()
  }
}

function showReviews(reviews: Review[]): string {
  return reviews.map((review) => showReview(review, { patches: true })).join('\n\n')
}
