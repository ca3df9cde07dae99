import { Copy, KeyRound, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { TokensView } from '../../../shared/views/gateway'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { Button } from '../../ui/button'
import { Row } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { Checkbox, Field, Input, Select } from '../../ui/field'
import { dotted } from '../../ui/format'
import { toast } from '../../ui/toasts'

const NO_AGENT = 'No agent'

/** Tokens are listed while the app does not serve, too: a gateway on the command line takes the same ones. */
export function TokenRows({ isServing }: { isServing: boolean }): ReactNode {
  const { tokens = [], agents = [] } = useQuery('gateway.tokens').data ?? {}
  const [isCopying, setCopying] = useState(false)
  const revoke = async (id: string): Promise<void> => {
    if (await act('gateway.revokeToken', { id })) toast('The token no longer works.')
  }

  return (
    <>
      {isServing && (
        <Row icon={Plus} title="Bearer token" detail="It is never shown, only copied.">
          <Button onClick={() => setCopying(true)}>Get a token…</Button>
        </Row>
      )}
      {tokens.map(({ id, agent, workspace }) => {
        const name = agents.find((known) => known.id === agent)?.name ?? agent ?? NO_AGENT
        return (
          <Row
            key={id}
            icon={KeyRound}
            title={name}
            detail={dotted(`Token ${id}`, workspace ?? 'no workspace')}
          >
            <Button aria-label={`Revoke token ${id} of ${name}`} onClick={() => revoke(id)}>
              Revoke
            </Button>
          </Row>
        )
      })}
      {isCopying && <TokenDialog agents={agents} onClose={() => setCopying(false)} />}
    </>
  )
}

function TokenDialog({ agents, onClose }: Pick<TokensView, 'agents'> & { onClose: () => void }): ReactNode {
  const [agent, setAgent] = useState('')
  const [workspace, setWorkspace] = useState('')
  const [renew, setRenew] = useState(false)

  async function copy(): Promise<void> {
    const audience = { agent: agent || undefined, workspace: workspace.trim() || undefined }
    if (!(await act('integration.copyHttpToken', { ...audience, renew }))) return
    onClose()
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
      <Field label="Agent" hint="With no agent, only the rules for all agents apply.">
        <Select
          data-autofocus
          options={[
            { value: '', label: NO_AGENT },
            ...agents.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          value={agent}
          onChange={setAgent}
        />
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
