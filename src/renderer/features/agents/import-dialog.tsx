import { CircleCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { differencesOf } from '../../../shared/verdicts'
import type { AgentId, ImportItem, ImportOffer } from '../../../shared/views/agents'
import { useFreshQuery } from '../../bridge/use-fresh-query'
import { useTask } from '../../bridge/use-task'
import { Badge } from '../../ui/badge'
import { Card, Row, Section } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { EmptyState, ErrorState, Loaded } from '../../ui/states'
import { Switch } from '../../ui/switch'
import { Findings } from '../problems/findings'
import { apply } from './apply'
import { sentences } from './sentences'

const KINDS = [
  ['plugins', 'Plugins'],
  ['servers', 'MCP servers'],
  ['marketplaces', 'Marketplaces'],
  ['policy', 'Tool policy'],
] as const

const itemsOf = (offer: ImportOffer): ImportItem[] => KINDS.flatMap(([kind]) => offer[kind])

export function ImportDialog({
  id,
  name,
  onClose,
}: {
  id: AgentId
  name: string
  onClose: () => void
}): ReactNode {
  const query = useFreshQuery('agents.offerImport', { id })
  const [leftOut, setLeftOut] = useState<string[]>([])
  const { run, running, error } = useTask()
  const isChosen = (item: ImportItem): boolean => item.state === 'new' && !leftOut.includes(item.id)
  const chosen = query.data ? itemsOf(query.data).filter(isChosen) : []
  const installs = query.data?.plugins.some(isChosen) ?? false

  const start = (): Promise<void> =>
    run(async (task) => {
      await apply({ import: { agent: id, only: chosen.map((item) => item.id) } }, installs, task)
      onClose()
    })

  const itemRow = (item: ImportItem): ReactNode => (
    <Row
      key={item.id}
      title={item.id}
      note={item.detail}
      detail={sentences([item.reason, ...differencesOf(item)])}
    >
      {item.state === 'new' ? (
        <Switch
          label={item.id}
          checked={isChosen(item)}
          onChange={(on) =>
            setLeftOut(on ? leftOut.filter((other) => other !== item.id) : [...leftOut, item.id])
          }
        />
      ) : (
        <Badge>{item.state === 'present' ? 'Here already' : 'Skipped'}</Badge>
      )}
    </Row>
  )

  return (
    <Dialog
      wide
      title={`Import from ${name}`}
      subtitle="Its files are only read, and its sign-ins are not opened."
      onClose={onClose}
      footer={
        <DialogButtons onCancel={onClose} busy={running} disabled={chosen.length === 0} onClick={start}>
          {installs ? 'Review and import…' : 'Import'}
        </DialogButtons>
      }
    >
      <Loaded query={query}>
        {(offer) => (
          <>
            {KINDS.filter(([kind]) => offer[kind].length > 0).map(([kind, title]) => (
              <Section key={kind} title={title}>
                <Card>{offer[kind].map(itemRow)}</Card>
              </Section>
            ))}
            {itemsOf(offer).length + offer.diagnostics.length === 0 && (
              <EmptyState icon={CircleCheck} title="Nothing to import">
                {name} has no plugins, marketplaces or MCP servers of its own.
              </EmptyState>
            )}
            <Findings title="Could not be read" diagnostics={offer.diagnostics} />
          </>
        )}
      </Loaded>
      {error && <ErrorState error={error} />}
    </Dialog>
  )
}
