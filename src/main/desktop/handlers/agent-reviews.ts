import { importVerdict, syncVerdict } from '../../../shared/verdicts'
import type { ImportRequest } from '../../../shared/views/agents'
import type { SyncRequest } from '../../../shared/views/team'
import { prepareImport, prepareSync } from '../../services'
import type { Context } from './context'
import type { OpenReview } from './open-review'

// An import and a sync go through the same review sheet as any install.

export async function reviewImport(request: ImportRequest, { home, task }: Context): Promise<OpenReview> {
  const { offer, reviews, commit, discard } = await prepareImport(home, request, task)
  return {
    reviews,
    discard,
    async commit(this: OpenReview, ...decision) {
      const result = await commit(...decision)
      this.verdict = importVerdict(offer, result)
      return result.installed
    },
  }
}

export async function reviewSync(request: SyncRequest, { home, task }: Context): Promise<OpenReview> {
  const { reviews, commit, discard } = await prepareSync(home, request, task)
  return {
    reviews,
    discard,
    async commit(this: OpenReview, ...decision) {
      const result = await commit(...decision)
      this.verdict = syncVerdict(result)
      return result.installed
    },
  }
}
