import type { InstallDecision, Review } from '../../../shared/views/review'
import { canAsk } from '../ask'
import { requireYes, tellExistingValues } from './decide'

/** For changes that go beyond plugins: a terminal is asked even where none of them runs anything. */
export async function decideAll(
  summary: string,
  reviews: Review[],
  question: string,
  yes = false,
): Promise<InstallDecision> {
  if (yes) tellExistingValues(reviews)
  if (yes || !canAsk()) return { approved: yes }
  const running = reviews.filter(({ needsApproval }) => needsApproval)
  await requireYes(running, [summary], question)
  return { approved: true }
}
