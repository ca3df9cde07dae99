import { Globe, Link } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Preferences } from '../../../shared/contract/integration'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { Card, Row, Section } from '../../ui/card'
import { CopyButton } from '../../ui/copy-button'
import { Input } from '../../ui/field'
import { ErrorState, Notice } from '../../ui/states'
import { Switch } from '../../ui/switch'
import { TokenRows } from './http-tokens'

const HIGHEST_PORT = 65_535

export function HttpGateway({ httpPort }: Preferences): ReactNode {
  const [typedPort, setTypedPort] = useState(String(httpPort ?? ''))
  const port = typedPort ? Number(typedPort) : null
  const { url, error } = useQuery('settings.http', undefined, ['activity']).data ?? {}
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
          <Row icon={Link} title={<code>{url}</code>}>
            <CopyButton text={url}>Copy URL</CopyButton>
          </Row>
        )}
        <TokenRows isServing={Boolean(url)} />
      </Card>
      {isPort ? (
        error && <ErrorState error={error} />
      ) : (
        <Notice severity="error">
          A port is a whole number up to {HIGHEST_PORT}. Leave it empty for the usual one.
        </Notice>
      )}
    </Section>
  )
}
