import type { ReactNode } from 'react'
import { useInstall } from '../../places/install'
import { lazyView } from '../../ui/lazy-view'
import { DropZone } from './drop-zone'

const SourceDialog = lazyView(() => import('./source-dialog'))
const ReviewSheet = lazyView(() => import('./review/sheet'))

/** Whatever step of an install is open, over any screen. */
export function Installer(): ReactNode {
  const { isChoosingSource, subject, round } = useInstall()
  if (subject) return <ReviewSheet key={round} subject={subject} />
  return (
    <>
      <DropZone />
      {isChoosingSource && <SourceDialog />}
    </>
  )
}
