import './component-row.css'
import { Bot } from 'lucide-react'
import type { ReactNode } from 'react'
import { reachIn, type ReachNote } from '../../../shared/reach'
import type { AgentRoute, ComponentView, PluginView } from '../../../shared/views/plugin'
import { useQuery } from '../../bridge/use-query'
import { Badge, StatusBadge } from '../../ui/badge'
import { Card, Row, Section } from '../../ui/card'
import { listed } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { Notice } from '../../ui/states'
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

/** What each connected agent gets, what it lacks and why. What they all lack is said once. */
export function InAgents({ plugin, only, actionFor }: InAgentsProps): ReactNode {
  const agents = Object.entries(plugin.agentNames ?? {})
    .filter(([id]) => !only || id === only)
    .map(([id, name]) => ({ id, name, ...reachIn(plugin, id) }))
    .sort((a, b) => a.name.localeCompare(b.name))
  const known = useQuery('agents.list', agents.length > 0 ? undefined : null).data?.agents ?? []
  const labelOf = ({ id, name }: { id: string; name: string }): string =>
    known.find((agent) => agent.id === id)?.fromDocs ? `${name} (from its docs)` : name
  const [first] = agents
  if (!first?.total) return null

  const isCommon = (note: ReachNote): boolean =>
    note.weight === 'lack' && agents.every(({ notes }) => notes.some((other) => keyOf(other) === keyOf(note)))
  const common = agents.length > 1 ? first.notes.filter(isCommon) : []
  const rows = agents.map((agent) => ({
    ...agent,
    notes: common.length > 0 ? agent.notes.filter((note) => !isCommon(note)) : agent.notes,
  }))
  // What only differs is folded, so agents that lack the same share a row.
  const alike = Map.groupBy(rows, ({ ownCopy, gets, notes }) =>
    JSON.stringify([ownCopy, gets.map(partName), unfolded(notes).map(keyOf)]),
  )
  const buttonFor = (notes: ReachNote[], agent: string): ReactNode => {
    const remedy = notes.find((note) => note.remedy)?.remedy
    return remedy && actionFor?.(remedy, agent)
  }

  return (
    <Section title="In your agents">
      {common.length > 0 && (
        <Notice severity="warning" action={buttonFor(common, first.id)}>
          <div className="small">{common.map(line)}</div>
        </Notice>
      )}
      <Card>
        {[...alike.values()].map((group) => {
          const { id, status, ownCopy, gets, notes } = group[0]!
          const all = group.flatMap((agent) => agent.notes)
          const differences = [
            ...new Map(
              all.filter(({ weight }) => weight === 'difference').map((note) => [keyOf(note), note]),
            ).values(),
          ]
          return (
            <Row
              key={id}
              icon={Bot}
              title={listed(group.map(labelOf))}
              detail={
                <>
                  <p>
                    {ownCopy
                      ? 'Installed in the agent itself, so Plugboard does not hand it over.'
                      : partsInWords(gets)}
                  </p>
                  <div className="lacks">{unfolded(notes).map(line)}</div>
                  {differences.length > 0 && (
                    <details className="differences">
                      <summary>What differs</summary>
                      {differences.map(line)}
                      {buttonFor(differences, id)}
                    </details>
                  )}
                </>
              }
            >
              {buttonFor(unfolded(notes), id)}
              {ownCopy ? (
                <Badge>Own copy</Badge>
              ) : (
                <StatusBadge status={status}>{status === 'not-run' ? 'Gets nothing' : undefined}</StatusBadge>
              )}
            </Row>
          )
        })}
      </Card>
    </Section>
  )
}

const keyOf = ({ text, parts }: ReachNote): string => JSON.stringify([text, parts.map(partName)])

const unfolded = (notes: ReachNote[]): ReachNote[] => notes.filter(({ weight }) => weight !== 'difference')

function line(note: ReachNote): ReactNode {
  return (
    <p key={keyOf(note)}>
      <strong>{namesOf(note.parts)}:</strong> <Prose text={note.text} />
    </p>
  )
}

function namesOf(parts: ComponentView[]): string {
  return parts.length > MOST_NAMED ? partsInWords(parts) : parts.map(partName).join(', ')
}
