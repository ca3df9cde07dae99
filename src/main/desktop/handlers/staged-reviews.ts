import type { ReviewSubject, StagedReview } from '../../../shared/contract/install'
import { own, PlugboardError } from '../../base'
import {
  approvePlugin,
  prepareInstall,
  prepareInstance,
  prepareRestore,
  prepareUpdate,
  reviewInstalled,
} from '../../services'
import { onQuit, type Context } from './context'
import type { OpenReview } from './open-review'
import { shown } from './shown-roots'

const staged = new Map<string, OpenReview>()

onQuit(() => [...staged.keys()].forEach(discardReview))

/** Fetches and reviews, and holds the result until the user decides. */
export async function stageReview(subject: ReviewSubject, context: Context): Promise<StagedReview> {
  const prepared = await prepare(subject, context)
  const ticket = crypto.randomUUID()
  staged.set(ticket, prepared)
  for (const { plugin } of prepared.reviews) shown(plugin)
  return { ticket, reviews: prepared.reviews, checks: prepared.checks }
}

export function takeReview(ticket: string): OpenReview {
  const prepared = staged.get(ticket)
  if (!prepared)
    throw new PlugboardError('not-found', 'This review is no longer open.', { hint: 'Start it again.' })
  staged.delete(ticket)
  return prepared
}

export function discardReview(ticket: string): void {
  if (staged.has(ticket)) takeReview(ticket).discard()
}

async function prepare(subject: ReviewSubject, context: Context): Promise<OpenReview> {
  const { home, task } = context
  if ('install' in subject) return prepareInstall(home, subject.install, task)
  if ('update' in subject) return prepareUpdate(home, subject.update, task)
  if ('instance' in subject) return prepareInstance(home, subject.instance.of, subject.instance.as, task)
  if ('restore' in subject) return prepareRestore(home, subject.restore, task)
  if ('import' in subject) return (await import('./agent-reviews')).reviewImport(subject.import, context)
  if ('sync' in subject) return (await import('./agent-reviews')).reviewSync(subject.sync, context)

  const review = await reviewInstalled(home, subject.approve)
  const { id, root } = review.plugin
  return {
    reviews: [review],
    async commit(decision, commitTask) {
      if (decision.installDeps)
        await (await import('../../services/install/install-deps')).installDeps(home, id, commitTask)
      return [await approvePlugin(home, id, root, own(decision.automation, id))]
    },
    discard() {},
  }
}
