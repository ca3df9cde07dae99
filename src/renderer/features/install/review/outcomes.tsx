import type { ReactNode } from 'react'
import type { ReviewSubject } from '../../../../shared/contract/install'
import type { ErrorView } from '../../../../shared/views/common'
import type { UpdateCheck } from '../../../../shared/views/versions'
import { openMarketplaces } from '../../../places/discover'
import { closeInstall, openInstallDialog, openReview, useInstall } from '../../../places/install'
import { Button } from '../../../ui/button'
import { Dialog } from '../../../ui/dialog'
import { unquoted } from '../../../ui/format'
import { ErrorState } from '../../../ui/states'

export function Refusal({ subject, error }: { subject: ReviewSubject; error: ErrorView }): ReactNode {
  const request = 'install' in subject ? subject.install : undefined
  const wasTyped = useInstall(({ typedSource }) => unquoted(typedSource) === request?.sources[0])
  const canReplace = request && !request.force && ['namesake', 'pinned'].includes(error.code)
  const marketplace = error.code === 'is-marketplace' && request?.sources.length === 1 && request.sources[0]
  const addMarketplace = (source: string): void => {
    closeInstall()
    openMarketplaces(source)
  }

  return (
    <Dialog
      title={request ? 'This cannot be installed' : 'That did not work'}
      subtitle="Nothing was changed."
      onClose={closeInstall}
      footer={
        <>
          {wasTyped && <Button onClick={openInstallDialog}>Back</Button>}
          {canReplace ? (
            <Button variant="danger" onClick={() => openReview({ install: { ...request, force: true } })}>
              Review as a replacement
            </Button>
          ) : marketplace ? (
            <Button onClick={() => addMarketplace(marketplace)}>Add as a marketplace…</Button>
          ) : (
            <Button onClick={() => openReview(subject)}>Try again</Button>
          )}
          <Button variant="primary" onClick={closeInstall}>
            Close
          </Button>
        </>
      }
    >
      {/* Where there is a button, it says what the hint would say of the command line. */}
      <ErrorState error={canReplace || marketplace ? { ...error, hint: undefined } : error} />
    </Dialog>
  )
}

export function UpToDate({ checks }: { checks: UpdateCheck[] }): ReactNode {
  const hasFailed = checks.some(({ error }) => error)
  return (
    <Dialog
      title={hasFailed ? 'The check did not finish' : 'Already up to date'}
      onClose={closeInstall}
      footer={
        <Button variant="primary" onClick={closeInstall}>
          Close
        </Button>
      }
    >
      {hasFailed ? (
        <FailedChecks checks={checks} />
      ) : (
        <p>The origin holds nothing newer than what is installed.</p>
      )}
    </Dialog>
  )
}

export function FailedChecks({ checks }: { checks: UpdateCheck[] }): ReactNode {
  return checks.map(
    ({ id, error }) =>
      error && <ErrorState key={id} error={{ ...error, message: `${id}: ${error.message}` }} />,
  )
}
