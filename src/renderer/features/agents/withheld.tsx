import { Blocks, CopyMinus, Server } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { AgentSettingsChange, AgentView } from '../../../shared/views/agents'
import { useProjectQuery } from '../../places/project'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { Select } from '../../ui/field'
import { Notice } from '../../ui/states'

interface WithheldProps {
  agent: AgentView
  onChange: (change: AgentSettingsChange) => Promise<boolean>
}

/** The plugins and servers that one agent does not get. */
export function Withheld({
  agent: { name, settings, twice, ownCopies },
  onChange,
}: WithheldProps): ReactNode {
  const { withoutPlugins = [], withoutServers = [] } = settings
  const candidates = (useProjectQuery('plugins.list', {}).data ?? []).filter(
    ({ id }) => !withoutPlugins.includes(id),
  )
  const [picked, pick] = useState('')
  const canWithhold = candidates.some(({ id }) => id === picked)
  const doubled = [...twice.plugins, ...twice.servers]
  // An empty list is what asks for an agent's own copies to be served too.
  const withholdDoubled = (): Promise<boolean> =>
    onChange({
      withoutPlugins: twice.plugins.length > 0 ? null : undefined,
      withoutServers: twice.servers.length > 0 ? null : undefined,
    })
  const rows = (key: 'withoutPlugins' | 'withoutServers', ids: string[]): ReactNode =>
    ids.map((id) => (
      <Row key={id} icon={key === 'withoutPlugins' ? Blocks : Server} title={id}>
        <Button
          aria-label={`Serve again: ${id}`}
          onClick={() => onChange({ [key]: ids.length > 1 ? ids.filter((other) => other !== id) : null })}
        >
          Serve again
        </Button>
      </Row>
    ))

  return (
    <Section title="Withheld from it">
      {doubled.length > 0 && (
        <Notice severity="warning" action={<Button onClick={withholdDoubled}>Serve once</Button>}>
          {name} gets {doubled.join(', ')} twice: from its own set-up, and through Plugboard.
        </Notice>
      )}
      <Card>
        {rows('withoutPlugins', withoutPlugins)}
        {rows('withoutServers', withoutServers)}
        {[...ownCopies.plugins, ...ownCopies.servers].map((id, index) => (
          <Row key={index} icon={CopyMinus} title={id} note="it has its own copy" />
        ))}
        <li className="row-main">
          <Select
            className="input grow"
            aria-label="Plugin to withhold"
            disabled={candidates.length === 0}
            value={canWithhold ? picked : ''}
            options={[
              { value: '', label: 'Choose a plugin' },
              ...candidates.map(({ id }) => ({ value: id, label: id })),
            ]}
            onChange={pick}
          />
          <Button
            disabled={!canWithhold}
            onClick={() => onChange({ withoutPlugins: [...withoutPlugins, picked] })}
          >
            Withhold
          </Button>
        </li>
      </Card>
    </Section>
  )
}
