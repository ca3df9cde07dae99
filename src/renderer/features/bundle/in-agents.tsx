import './component-row.css'
import { Bot } from 'lucide-react'
import type { ReactNode } from 'react'
import { reachIn, type AgentReach, type ReachNote } from '../../../shared/reach'
import type { AgentRoute, ComponentView, PluginView } from '../../../shared/views/plugin'
import { StatusBadge } from '../../ui/badge'
import { Card, Row, Section } from '../../ui/card'
import { listed } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { partName, partsInWords } from './words'

const MOST_NAMED = 3

export type RouteAction = (remedy: NonNullable<AgentRoute['remedy']>, agent: string) => ReactNode

interface InAgentsProps {
  plugin: PluginView
  /** Only this agent, in place of all that are connected. */
  only?: string
  /** The button that mends a lack. */
  actionFor?: RouteAction
}

/** What each connected agent gets, what it lacks and why. Agents that fare alike share a row. */
export function InAgents({ plugin, only, actionFor }: InAgentsProps): ReactNode {
  const agents = Object.entries(plugin.agentNames ?? {})
    .filter(([id]) => !only || id === only)
    .map(([id, name]) => ({ id, name, reach: reachIn(plugin, id) }))
  if (!agents[0]?.reach.total) return null
  const alike = Map.groupBy(agents, ({ id, reach }) => {
    const needsOwnButton = reach.notes.some(({ remedy }) => remedy === 'connect')
    const notes = reach.notes.map(({ text, parts }) => [text, parts.map(partName)])
    return JSON.stringify([needsOwnButton && id, reach.gets.map(partName), notes])
  })

  return (
    <Section title="In your agents">
      <Card>
        {[...alike.values()].map((group) => {
          const { id, reach } = group[0]!
          const remedy = reach.notes.find((note) => note.remedy)?.remedy
          return (
            <Row
              key={id}
              icon={Bot}
              title={listed(group.map(({ name }) => name))}
              note={partsInWords(reach.gets)}
              detail={<Notes {...reach} />}
            >
              {remedy && actionFor?.(remedy, id)}
              <StatusBadge status={reach.status}>
                {reach.status === 'not-run' ? 'Gets nothing' : undefined}
              </StatusBadge>
            </Row>
          )
        })}
      </Card>
    </Section>
  )
}

/** What is missing is always shown; what only differs is a click away. */
function Notes({ notes }: AgentReach): ReactNode {
  const differences = notes.filter(({ isLack }) => !isLack)
  const line = ({ text, parts, isLack }: ReachNote): ReactNode => (
    <p key={text} className={isLack ? 'component-reason' : undefined}>
      <span className="muted">{namesOf(parts)}:</span> <Prose text={text} />
    </p>
  )
  return (
    <>
      {notes.filter(({ isLack }) => isLack).map(line)}
      {differences.length > 0 && (
        <details className="differences">
          <summary>What differs</summary>
          {differences.map(line)}
        </details>
      )}
    </>
  )
}

function namesOf(parts: ComponentView[]): string {
  return parts.length > MOST_NAMED ? partsInWords(parts) : parts.map(partName).join(', ')
}
