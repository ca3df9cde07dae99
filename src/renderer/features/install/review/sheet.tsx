import { useState, type ReactNode } from 'react'
import type { ReviewSubject } from '../../../../shared/contract/install'
import type { ErrorView } from '../../../../shared/views/common'
import { closeInstall } from '../../../places/install'
import { Button } from '../../../ui/button'
import { Dialog } from '../../../ui/dialog'
import { Loading } from '../../../ui/states'
import { useStagedReview } from '../use-staged-review'
import { Decision } from './decision'
import { Refusal, UpToDate } from './outcomes'

export default function ReviewSheet({ subject }: { subject: ReviewSubject }): ReactNode {
  const { staged, progress, error } = useStagedReview(subject)
  const [failure, setFailure] = useState<ErrorView>()

  const refusal = error ?? failure
  if (refusal) return <Refusal subject={subject} error={refusal} />
  if (staged?.reviews.length === 0) return <UpToDate checks={staged.checks ?? []} />
  if (staged) return <Decision subject={subject} staged={staged} onFailure={setFailure} />
  return (
    <Dialog
      title={'update' in subject ? 'Looking for updates' : 'Preparing the review'}
      subtitle="Nothing is installed or run yet."
      onClose={closeInstall}
      footer={<Button onClick={closeInstall}>Cancel</Button>}
    >
      <Loading progress={progress} />
    </Dialog>
  )
}
