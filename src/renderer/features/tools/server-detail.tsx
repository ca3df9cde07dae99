import { Blocks, ListRestart, LogOut, Pencil, ScrollText, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ToolSummary } from '../../../shared/contract/tools'
import type { ServerView } from '../../../shared/views/servers'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { showDiagnostics } from '../../places/diagnostics'
import { showPlugin } from '../../places/plugins'
import { Button } from '../../ui/button'
import { Section } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { dotted } from '../../ui/format'
import { JsonBlock } from '../../ui/json-block'
import { Menu } from '../../ui/menu'
import { Page, PageBody } from '../../ui/page'
import { formatClock } from '../../ui/time'
import { Findings } from '../problems/findings'
import { useLiveServer } from '../remedies/live-state'
import { Options } from '../remedies/options'
import { probe, useProbing } from '../remedies/probing'
import { EditServerDialog } from './edit-server-dialog'
import { ServerConnection } from './server-connection'
import { describeSource, ownerOf } from './words'

const LOG_LINES = 8

export function ServerDetail({ server, tools }: { server: ServerView; tools: ToolSummary[] }): ReactNode {
  const { id, name, layer, owners, enabled, signedIn, signInExpired, diagnostics } = server
  const isOwn = layer !== 'bundle'
  const [isRemoving, setRemoving] = useState(false)
  const [isEditing, setEditing] = useState(false)
  const isProbing = useProbing(({ ids }) => ids.includes(id))
  const live = useLiveServer(id)
  const log = useQuery('servers.logs', { ids: [id] }, ['activity']).data?.slice(-LOG_LINES) ?? []
  const hasOptions = Boolean(
    useQuery('options.view', isOwn ? { id: `server:${id}` } : null).data?.options.length,
  )

  const actions = (
    <>
      {isOwn && (
        <Button icon={Pencil} onClick={() => setEditing(true)}>
          Edit…
        </Button>
      )}
      <Button icon={ListRestart} busy={isProbing} disabled={!enabled} onClick={() => probe([id])}>
        Check
      </Button>
      <Menu
        label={`Actions for ${name}`}
        items={[
          ...live.items,
          { label: 'Show log', icon: ScrollText, onSelect: () => showDiagnostics('logs', id) },
          !isOwn && { label: 'Show plugin', icon: Blocks, onSelect: () => showPlugin(owners[0]!) },
          !!(signedIn ?? signInExpired) && {
            label: 'Sign out',
            icon: LogOut,
            onSelect: () => act('servers.signOut', { id }),
          },
          isOwn && { label: 'Remove…', icon: Trash2, danger: true, onSelect: () => setRemoving(true) },
        ]}
      />
    </>
  )

  return (
    <Page
      title={name}
      subtitle={dotted('MCP server', ownerOf(server), describeSource({ server, tools }), live.words)}
      actions={actions}
    >
      <PageBody>
        <ServerConnection server={server} isProbing={isProbing} />
        {hasOptions && (
          <Section title="Needs from you">
            <Options of="server" id={id} />
          </Section>
        )}
        <Findings title="Notes" diagnostics={diagnostics} />
        {log.length > 0 && (
          <Section title="End of its log">
            <JsonBlock value={log.map(({ at, text }) => `${formatClock(at)} ${text}`).join('\n')} />
          </Section>
        )}
      </PageBody>
      {isEditing && <EditServerDialog server={server} onClose={() => setEditing(false)} />}
      {isRemoving && <RemoveDialog name={name} onClose={() => setRemoving(false)} />}
    </Page>
  )
}

function RemoveDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  return (
    <Dialog
      title={`Remove ${name}?`}
      onClose={onClose}
      footer={
        <DialogButtons
          onCancel={onClose}
          variant="danger"
          onClick={() => act('tools.removeServer', { name }).then(onClose)}
        >
          Remove
        </DialogButtons>
      }
    >
      <p>Its entry is deleted from your config. To keep the entry, switch the server off instead.</p>
    </Dialog>
  )
}
