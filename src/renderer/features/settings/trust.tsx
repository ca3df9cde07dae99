import { ShieldCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TrustReview } from '../../../shared/views/settings'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { askForTrust, useSettings } from '../../places/settings'
import { Button } from '../../ui/button'
import { Section } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { unmasked } from '../../ui/format'
import { Notice } from '../../ui/states'

export function Trust({ workspace }: { workspace: string }): ReactNode {
  const { data: review } = useQuery('settings.reviewTrust', { workspace })
  if (!review) return null
  const action = review.trusted ? (
    <Button onClick={() => act('settings.trust', { workspace })}>Stop trusting</Button>
  ) : (
    <Button onClick={() => askForTrust(review)}>Review…</Button>
  )
  const asks = Object.keys(review.guarded).length > 0
  return (
    <Notice severity={asks && !review.trusted ? 'warning' : 'info'} action={action}>
      {review.trusted
        ? 'You trust this workspace, until its settings file changes.'
        : asks
          ? 'This workspace asks to run commands or reach addresses of its own. They stay off until you trust it.'
          : 'Servers run none of this workspace’s own programs and packages until you trust it.'}
    </Notice>
  )
}

export function TrustPrompt({ workspace, file, hash, guarded }: TrustReview): ReactNode {
  const close = (): void => useSettings.setState({ trustReview: undefined })
  return (
    <Dialog
      wide
      title="Trust this workspace?"
      subtitle={<code>{Object.keys(guarded).length > 0 ? file : workspace}</code>}
      onClose={close}
      footer={
        <>
          <Button onClick={close}>Not now</Button>
          <Button
            variant="primary"
            icon={ShieldCheck}
            onClick={() => act('settings.trust', { workspace, hash }).then(close)}
          >
            Trust
          </Button>
        </>
      }
    >
      <p>
        Servers may then run its own programs and packages, with your permissions.{' '}
        {Object.keys(guarded).length > 0 && 'The settings below take effect too. '}
        If its settings file changes, you are asked again.
      </p>
      {Object.entries(guarded).map(([path, value]) => (
        <Section key={path} title={unmasked(path)}>
          <pre className="code-block">
            {JSON.stringify(value, null, 2).split('\n').map(unmasked).join('\n')}
          </pre>
        </Section>
      ))}
    </Dialog>
  )
}
