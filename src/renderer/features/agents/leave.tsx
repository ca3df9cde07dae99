import { FolderOpen, Unplug } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { act, actFor } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { listed } from '../../ui/format'
import { toast } from '../../ui/toasts'
import { tellOfRefresh } from '../remedies/refresh'

export function Leave(): ReactNode {
  const { agents = [], skillFolders = [], setAside = [] } = useQuery('agents.list').data ?? {}
  const [isAsking, setAsking] = useState(false)
  const close = (): void => setAsking(false)
  const served = [
    ...agents.filter(({ connected, route }) => connected || route).map(({ name }) => name),
    ...skillFolders.filter(({ linked }) => linked).map(({ path }) => path),
  ]

  async function disconnectAll(): Promise<void> {
    const result = (await actFor('agents.disconnectAll'))?.value
    close()
    if (!result) return
    toast('Plugboard has taken back all that it wrote outside its own folder.')
    tellOfRefresh(result)
  }

  return (
    <>
      <Card>
        <Row
          icon={Unplug}
          title={served.length > 0 ? listed(served) : 'No agent is connected'}
          detail="Plugboard’s entries and generated plugins leave every agent and project. Your plugins and settings stay here, so you can connect again."
        >
          <Button variant="danger" disabled={served.length === 0} onClick={() => setAsking(true)}>
            Disconnect all…
          </Button>
        </Row>
      </Card>
      {setAside.length > 0 && (
        <Section title="Your changes to generated files">
          <Card>
            {setAside.map(({ from, to }) => (
              <Row key={to} icon={FolderOpen} title={<code>{to}</code>} detail={`From ${from}`}>
                <Button onClick={() => act('desktop.showInFolder', { path: to })}>Show</Button>
              </Row>
            ))}
          </Card>
        </Section>
      )}
      {isAsking && (
        <Dialog
          title="Disconnect all?"
          onClose={close}
          footer={
            <DialogButtons onCancel={close} variant="danger" onClick={disconnectAll}>
              Disconnect all
            </DialogButtons>
          }
        >
          <p>
            Your plugins leave {listed(served)}. Whatever you changed in generated files is set aside for you.
          </p>
        </Dialog>
      )}
    </>
  )
}
