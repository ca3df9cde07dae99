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
  return (
    <Notice severity={review.trusted ? 'info' : 'warning'} action={action}>
      {review.trusted
        ? 'You trust this workspace’s settings, until the file changes.'
        : 'This workspace asks to run commands or reach addresses of its own. They stay off until you trust it.'}
    </Notice>
  )
}

export function TrustPrompt({ workspace, file, hash, guarded }: TrustReview): ReactNode {
  const close = (): void => useSettings.setState({ trustReview: undefined })
  return (
    <Dialog
      wide
      title="Trust this workspace?"
      subtitle={<code>{file}</code>}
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
        These take effect for agents that work here, with your permissions. If the file changes, you are asked
        again.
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
