import { Copy, Globe, KeyRound, Link } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Preferences } from '../../../shared/contract/integration'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { CopyButton } from '../../ui/copy-button'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { Checkbox, Field, Input } from '../../ui/field'
import { ErrorState, Notice } from '../../ui/states'
import { Switch } from '../../ui/switch'
import { toast } from '../../ui/toasts'

const HIGHEST_PORT = 65_535

export function HttpGateway({ httpPort }: Preferences): ReactNode {
  const [typedPort, setTypedPort] = useState(String(httpPort ?? ''))
  const port = typedPort ? Number(typedPort) : null
  const { url, error } = useQuery('settings.http', undefined, ['activity']).data ?? {}
  const [isCopying, setCopying] = useState(false)
  const isPort = port === null || (Number.isInteger(port) && port >= 0 && port <= HIGHEST_PORT)
  const serve = async (on: boolean): Promise<boolean> =>
    isPort &&
    (await act('integration.setPreferences', { servesHttp: on, httpPort: port })) &&
    act('settings.serveHttp', { on, port })

  return (
    <Section title="HTTP gateway">
      <Card>
        <Row
          icon={Globe}
          title="Serve over HTTP"
          detail="For clients that cannot start a program. On this computer only, while Plugboard runs."
        >
          {!url && (
            <Input
              className="input http-port"
              type="number"
              aria-label="Port"
              placeholder="Port"
              value={typedPort}
              onChange={setTypedPort}
            />
          )}
          <Switch label="Serve over HTTP" checked={Boolean(url)} onChange={serve} />
        </Row>
        {url && (
          <>
            <Row icon={Link} title={<code>{url}</code>}>
              <CopyButton text={url}>Copy URL</CopyButton>
            </Row>
            <Row icon={KeyRound} title="Bearer token" detail="It is never shown, only copied.">
              <Button onClick={() => setCopying(true)}>Get a token…</Button>
            </Row>
          </>
        )}
      </Card>
      {isPort ? (
        error && <ErrorState error={error} />
      ) : (
        <Notice severity="error">
          A port is a whole number up to {HIGHEST_PORT}. Leave it empty for the usual one.
        </Notice>
      )}
      {isCopying && <TokenDialog onClose={() => setCopying(false)} />}
    </Section>
  )
}

function TokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [agent, setAgent] = useState('')
  const [workspace, setWorkspace] = useState('')
  const [renew, setRenew] = useState(false)

  async function copy(): Promise<void> {
    const audience = { agent: agent.trim() || undefined, workspace: workspace.trim() || undefined }
    onClose()
    if (await act('integration.copyHttpToken', { ...audience, renew }))
      toast('The token is on the clipboard.')
  }

  return (
    <Dialog
      title="Get a token"
      subtitle="A token decides whose policy applies, and in which project."
      onClose={onClose}
      onSubmit={() => void copy()}
      footer={
        <DialogButtons onCancel={onClose} icon={Copy}>
          Copy token
        </DialogButtons>
      }
    >
      <Field label="Agent" hint="Optional. The name that its own policy goes by, such as cursor.">
        <Input data-autofocus value={agent} onChange={setAgent} />
      </Field>
      <Field label="Workspace" hint="Optional. The project folder that servers work in.">
        <Input value={workspace} onChange={setWorkspace} />
      </Field>
      <Checkbox checked={renew} onChange={setRenew}>
        Make a new one, so that the old one stops working
      </Checkbox>
    </Dialog>
  )
}
