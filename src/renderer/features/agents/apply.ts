import type { ReviewSubject } from '../../../shared/contract/install'
import type { Task } from '../../../shared/views/common'
import { call } from '../../bridge/call'
import { openReview } from '../../places/install'
import { toastVerdict } from '../../ui/toasts'

/** An import or a sync that the user has seen. Plugins among it get their review; the rest needs no second yes. */
export async function apply(subject: ReviewSubject, installs: boolean, task: Task): Promise<void> {
  if (installs) return openReview(subject)
  const { ticket, reviews } = await call('install.review', { subject }, task)
  if (reviews.length > 0) {
    // Its source has changed since it was shown.
    await call('install.discard', { ticket })
    return openReview(subject)
  }
  const { verdict } = await call('install.commit', { ticket, installDeps: false }, task)
  if (verdict) toastVerdict(verdict)
}
