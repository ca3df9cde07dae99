import { existingValueSentence } from '../../../shared/labels'
import type { InstallDecision, Review } from '../../../shared/views/review'
import { PlugboardError } from '../../base'
import { canAsk, confirm } from '../ask'
import { inert } from '../output/print'
import { showReview } from '../output/review'

export interface Consent {
  yes?: boolean
  installDeps?: boolean
  automation?: boolean
  /** No plugin was named, so `automation` speaks only for those that had it on. */
  all?: boolean
}

export function willAsk(reviews: Review[], consent: Consent): boolean {
  const isOpen = (review: Review): boolean =>
    review.needsApproval || review.offersInstallDeps || asksAboutAutomation(review, consent)
  return !consent.yes && canAsk() && reviews.some(isOpen)
}

/** Asks on a terminal where something would run. With no terminal and no yes, that is held back instead. */
export async function decide(
  reviews: Review[],
  question: string,
  consent: Consent,
): Promise<InstallDecision> {
  const { yes = false, installDeps } = consent
  const automation: Record<string, boolean> = {}
  for (const review of reviews) {
    const answer = flagFor(review, consent)
    if (answer !== undefined) automation[review.plugin.id] = answer
  }
  if (yes) tellExistingValues(reviews)
  if (!willAsk(reviews, consent)) return { approved: yes, installDeps, automation }

  await requireYes(reviews, [], question)
  for (const { plugin } of reviews.filter((review) => asksAboutAutomation(review, consent))) {
    if (await confirm(`Switch on the automation of ${plugin.id} in your agents?`))
      automation[plugin.id] = true
  }
  const offersDeps = !installDeps && reviews.some(({ offersInstallDeps }) => offersInstallDeps)
  return {
    approved: true,
    automation,
    installDeps: offersDeps
      ? await confirm('Install its npm packages with `npm ci --ignore-scripts`?')
      : installDeps,
  }
}

/** `--yes` skips the review, but never hands a value over without a word. */
export function tellExistingValues(reviews: Review[]): void {
  for (const { plugin, variables } of reviews) {
    for (const { key, existingGoesTo } of variables)
      if (existingGoesTo) console.error(inert(`${plugin.id}: ${existingValueSentence(key, existingGoesTo)}`))
  }
}

/** `--automation` is for the plugins that the user named, and not for what they pull in. */
function flagFor(
  { dependencyOf, automation: { state } }: Review,
  { automation, all }: Consent,
): boolean | undefined {
  return dependencyOf || (all && state === 'off') ? undefined : automation
}

/** An update does not ask again about automation that the user has left off. */
function asksAboutAutomation(review: Review, consent: Consent): boolean {
  const { state, items } = review.automation
  if (flagFor(review, consent) !== undefined) return false
  return state === 'held' || (state === 'off' && (!review.update || items.every(({ isNew }) => isNew)))
}

/** Shows the reviews and then the `notes`, and throws unless the answer is yes. */
export async function requireYes(reviews: Review[], notes: string[], question: string): Promise<void> {
  const shown = [...inert(reviews).map((review) => showReview(review)), ...notes]
  process.stderr.write(`${shown.join('\n\n')}\n\n`)
  if (!(await confirm(question))) throw new PlugboardError('cancelled', 'Nothing was changed.')
}
