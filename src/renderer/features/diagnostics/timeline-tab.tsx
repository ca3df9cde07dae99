import './timeline.css'
import { Activity } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ActivityEvent } from '../../../shared/views/activity'
import { useQuery } from '../../bridge/use-query'
import { Filters } from '../../ui/filters'
import { EmptyState, Loaded } from '../../ui/states'
import { formatClock, formatDuration } from '../../ui/time'
import { VirtualList } from '../../ui/virtual-list'
import { useAgentNames } from '../agents/names'
import { laneOf, toneOf, verbOf } from './lanes'
import { Mark, TimelineChart } from './timeline-chart'

const MINUTES = { recent: 5, hour: 60, day: 24 * 60, all: Infinity }

type Range = keyof typeof MINUTES

const RANGES: { value: Range; label: string }[] = [
  { value: 'recent', label: 'Last 5 minutes' },
  { value: 'hour', label: 'Last hour' },
  { value: 'day', label: 'Last day' },
  { value: 'all', label: 'Any time' },
]

const LEGEND = [
  ['start', 'good', 'start', '-6 -1 12 11'],
  ['stop', 'plain', 'stop', '-6 -1 12 11'],
  ['crash', 'bad', 'crash', '-6 -1 12 11'],
  ['call', 'good', 'call, taller when slower', '-6 23 12 11'],
] as const

export function TimelineTab(): ReactNode {
  return (
    <Loaded query={useQuery('diagnostics.activity', undefined, ['activity'])}>
      {(all) => <Timeline all={all} />}
    </Loaded>
  )
}

function Timeline({ all }: { all: ActivityEvent[] }): ReactNode {
  const [range, setRange] = useState<Range>('hour')
  const [lane, setLane] = useState<string>()
  const since = Date.now() - MINUTES[range] * 60_000
  const events = all.filter(({ at }) => Date.parse(at) >= since)
  const listed = [...events.entries()].filter(([, event]) => !lane || laneOf(event) === lane).reverse()

  return (
    <div className="fills-tab">
      <div className="inline timeline-legend muted small">
        <div className="grow">
          <Filters label="Time" options={RANGES} value={range} onChange={setRange} />
        </div>
        {LEGEND.map(([kind, tone, label, viewBox]) => (
          <span key={kind}>
            <svg viewBox={viewBox} className={`tone-${tone}`} aria-hidden>
              <Mark kind={kind} durationMs={20} />
            </svg>
            {label}
          </span>
        ))}
      </div>
      {events.length === 0 ? (
        <EmptyState icon={Activity} title={all.length > 0 ? 'Nothing in this time' : 'Nothing has run yet'}>
          Starts, crashes and calls appear here as they happen. Arguments and results are never kept.
        </EmptyState>
      ) : (
        <>
          <TimelineChart events={events} chosen={lane} onChoose={setLane} />
          <div className="card list-card">
            <VirtualList label="Events" items={listed} rowHeight={28} keyOf={([index]) => String(index)}>
              {([, event]) => <EventRow {...event} />}
            </VirtualList>
          </div>
        </>
      )}
    </div>
  )
}

function EventRow(event: ActivityEvent): ReactNode {
  const { at, tool, agent, message, durationMs } = event
  const nameOf = useAgentNames()
  return (
    <div className="event small">
      <time className="muted">{formatClock(at)}</time>
      <span className={`tone-${toneOf(event)}`}>{verbOf(event)}</span>
      <span className="truncate" title={message}>
        <code>{tool ?? laneOf(event)}</code> <span className="muted">{message}</span>
      </span>
      <span className="muted truncate">{agent && nameOf(agent)}</span>
      <span>{durationMs !== undefined && formatDuration(durationMs)}</span>
    </div>
  )
}
