import { Globe, Terminal } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ServerView } from '../../../shared/views/servers'
import { act } from '../../bridge/act'
import { StatusBadge } from '../../ui/badge'
import { Card, Row } from '../../ui/card'
import { Prose } from '../../ui/prose'
import { Switch } from '../../ui/switch'
import { RemedyButton } from '../remedies/remedy-button'

/** How a server is reached, and whether that works. */
export function ServerConnection({
  server,
  isProbing,
}: {
  server: ServerView
  isProbing: boolean
}): ReactNode {
  const { id, name, layer, owners, enabled, status, reason, remedy, signedIn } = server
  const { transport, url, command, env, headers } = server
  const isOwn = layer !== 'bundle'
  // The head has Check, and the values of one's own server are asked for below.
  const isOffered =
    enabled && !isProbing && remedy?.action !== 'probe' && !(isOwn && remedy?.action === 'configure')
  const address = (
    <div className="server-address">
      {reason && (
        <p>
          <Prose text={reason} />
        </p>
      )}
      <pre className="muted">
        {[url ?? command, ...Object.entries({ ...env, ...headers }).map((pair) => pair.join(': '))].join(
          '\n',
        )}
      </pre>
    </div>
  )
  return (
    <Card>
      <Row
        icon={url ? Globe : Terminal}
        title={transport}
        note={isProbing ? 'asking for its tools…' : signedIn && 'signed in'}
        below={address}
      >
        {remedy && isOffered && <RemedyButton remedy={remedy} pluginId={owners[0] ?? id} serverId={id} />}
        <StatusBadge status={status} />
        {isOwn && (
          <Switch
            label={`MCP server ${name}`}
            checked={enabled}
            onChange={(enabled) => act('tools.setServerEnabled', { name, enabled })}
          />
        )}
      </Row>
    </Card>
  )
}
