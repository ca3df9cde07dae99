import './matrix.css'
import { Bot, Grid3x3 } from 'lucide-react'
import { useMemo, useState, type CSSProperties, type ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import type { ShownStatus } from '../../../shared/reach'
import type { AgentView } from '../../../shared/views/agents'
import { useQuery } from '../../bridge/use-query'
import { useProjectQuery } from '../../places/project'
import { StatusBadge } from '../../ui/badge'
import { Filters } from '../../ui/filters'
import { EmptyState, Loaded } from '../../ui/states'
import { VirtualList } from '../../ui/virtual-list'
import { KIND_ICONS } from '../bundle/kind-icons'
import { CellDialog, type Cell } from './cell-dialog'
import {
  cellOfAgent,
  cellOfKind,
  COLUMN_LABELS,
  columnsOf,
  countOf,
  inOrderOfNeed,
  type MatrixPlugin,
} from './matrix'
import { ColumnHead, MatrixRow, type Column } from './matrix-row'

const SHOWN_STATUSES: ShownStatus[] = ['works', 'partly', 'needs-setup', 'broken', 'not-run']

type Axis = 'agents' | 'kinds'

const AXES: { value: Axis; label: string }[] = [
  { value: 'agents', label: 'By agent' },
  { value: 'kinds', label: 'By kind of part' },
]

export function MatrixTab(): ReactNode {
  const rows = useProjectQuery('plugins.list', {})
  const reach = useProjectQuery('plugins.reach', {})
  const agents = useQuery('agents.list')
  const data = useMemo(() => {
    if (!rows.data || !reach.data || !agents.data) return undefined
    const byId = new Map(reach.data.map((one) => [one.id, one]))
    const on = rows.data.filter(({ id, enabled }) => enabled && byId.has(id))
    return {
      plugins: inOrderOfNeed(on.map((row) => ({ ...row, ...byId.get(row.id)! }))),
      agents: agents.data.agents.filter(({ route }) => route),
    }
  }, [rows.data, reach.data, agents.data])
  return (
    <Loaded query={{ data, error: rows.error ?? reach.error ?? agents.error }}>
      {(all) => <Matrix {...all} />}
    </Loaded>
  )
}

function columnsFor(axis: Axis, plugins: MatrixPlugin[], agents: AgentView[]): Column[] {
  return axis === 'agents'
    ? agents.map((agent) => ({
        label: agent.name,
        icon: Bot,
        subject: { agent: agent.id },
        cellOf: (plugin) => cellOfAgent(plugin, agent),
      }))
    : columnsOf(plugins).map((kind) => ({
        label: COLUMN_LABELS[kind],
        icon: KIND_ICONS[kind],
        subject: { kind },
        cellOf: (plugin) => cellOfKind(plugin, kind),
      }))
}

function Matrix({ plugins, agents }: { plugins: MatrixPlugin[]; agents: AgentView[] }): ReactNode {
  const [axis, setAxis] = useState<Axis>(agents.length > 0 ? 'agents' : 'kinds')
  const columns = useMemo(() => columnsFor(axis, plugins, agents), [axis, plugins, agents])
  const [status, setStatus] = useState<ShownStatus>()
  const [selectedId, select] = useState<string>()
  const [cell, openCell] = useState<Cell>()
  if (plugins.length === 0) {
    return (
      <EmptyState icon={Grid3x3} title="No plugin is on">
        Each plugin that is on gets a row here, coloured by what works in it.
      </EmptyState>
    )
  }

  const totals = SHOWN_STATUSES.map((status) => ({ status, count: countOf(plugins, status) })).filter(
    ({ count }) => count > 0,
  )
  const only = totals.find((total) => total.status === status)?.status
  const rows = plugins.filter(({ counts }) => !only || counts.some((tally) => tally.status === only))
  return (
    <div className="fills-tab">
      <div className="health-bar" aria-hidden>
        {totals.map(({ status, count }) => (
          <span key={status} data-status={status} style={{ flexGrow: count }} />
        ))}
      </div>
      <div className="inline health-legend" role="group" aria-label="Show only plugins with">
        {totals.map(({ status, count }) => (
          <button
            key={status}
            type="button"
            aria-pressed={status === only}
            onClick={() => setStatus(status === only ? undefined : status)}
          >
            <StatusBadge status={status} /> {count.toLocaleString()}
          </button>
        ))}
        <span className="grow muted small truncate">parts in {counted(plugins.length, 'plugin')}</span>
      </div>
      {agents.length > 0 && <Filters label="Columns" options={AXES} value={axis} onChange={setAxis} />}
      <div
        data-axis={axis}
        className="card list-card matrix"
        style={{ '--columns': columns.length, '--rows': rows.length } as CSSProperties}
      >
        <div className="matrix-row matrix-head muted" aria-hidden>
          <span>Plugin</span>
          {columns.map((column) => (
            <ColumnHead key={column.label} {...column} />
          ))}
        </div>
        <VirtualList
          label={axis === 'agents' ? 'Plugins by agent' : 'Plugins by kind of component'}
          items={rows}
          rowHeight={32}
          keyOf={({ id }) => id}
          selectedKey={(rows.find(({ id }) => id === selectedId) ?? rows[0])?.id}
          onSelect={({ id }) => select(id)}
        >
          {(plugin, isSelected) => (
            <MatrixRow plugin={plugin} columns={columns} tabIndex={isSelected ? 0 : -1} onOpen={openCell} />
          )}
        </VirtualList>
      </div>
      {cell && <CellDialog {...cell} onClose={() => openCell(undefined)} />}
    </div>
  )
}
