import { useState, type ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { openReview } from '../../places/install'
import { Button } from '../../ui/button'
import { Row } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { FoldedCard } from '../../ui/folded-card'
import { dotted } from '../../ui/format'

export default function RemovedPlugins(): ReactNode {
  const removed = useQuery('install.removed').data ?? []
  const [isOpen, setOpen] = useState(false)
  const [doomed, doom] = useState<string>()
  const close = (): void => (setOpen(false), doom(undefined))
  const restore = (key: string): void => (close(), openReview({ restore: key }))
  const forget = async (key: string): Promise<void> => {
    const isLast = removed.length === 1
    if ((await act('install.forgetRemoved', { key })) && isLast) close()
  }
  if (removed.length === 0) return null

  return (
    <div className="small">
      <Button variant="link" onClick={() => setOpen(true)}>
        {counted(removed.length, 'removed plugin')}
      </Button>
      {isOpen && (
        <Dialog
          title="Removed plugins"
          subtitle="Their options, switches, secrets and data are kept until you delete them."
          onClose={close}
          footer={<Button onClick={close}>Done</Button>}
        >
          <FoldedCard>
            {removed.map(({ key, id, version, origin }) =>
              key === doomed ? (
                <Row key={key} title={id} detail="Delete all that is kept of it? This cannot be undone.">
                  <Button onClick={() => doom(undefined)}>Keep</Button>
                  <Button variant="danger" onClick={() => forget(key)}>
                    Delete for good
                  </Button>
                </Row>
              ) : (
                <Row key={key} title={id} detail={dotted(version, `from ${origin}`)}>
                  <Button onClick={() => doom(key)}>Delete…</Button>
                  <Button onClick={() => restore(key)}>Restore</Button>
                </Row>
              ),
            )}
          </FoldedCard>
        </Dialog>
      )}
    </div>
  )
}
