import './context-picture.css'
import { Gauge } from 'lucide-react'
import { useState, type CSSProperties, type ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import type { ContextCost } from '../../../shared/views/tools'
import { useQuery } from '../../bridge/use-query'
import { useProjectQuery } from '../../places/project'
import { useTools } from '../../places/tools'
import { Section } from '../../ui/card'
import { FoldedCard } from '../../ui/folded-card'
import { dotted } from '../../ui/format'
import { EmptyState, Loaded } from '../../ui/states'
import { useAgentNames } from '../agents/names'
import { Budget, listedParts, OnDemand, PinButton, type Share } from './context-budget'

/** The largest shares get a colour each, and the rest one grey. */
const COLOURS = 6

const onDemand = ({ shares }: ContextCost): Share[] => shares.filter((share) => share.onDemand)

const keyOf = ({ plugin, name }: Share): string => (plugin ? `plugin:${plugin}` : name)

/** How much of each agent's context is taken, and which plugin takes it. */
export function ContextPicture(): ReactNode {
  const { agent } = useTools()
  const connected = useQuery('agents.list').data?.agents.filter(({ connected }) => connected) ?? []
  const query = useProjectQuery('tools.costs', { agents: connected.map(({ id }) => id) })
  return <Loaded query={query}>{(costs) => <Costs key={agent} costs={costs} agent={agent} />}</Loaded>
}

function Costs({ costs, agent }: { costs: ContextCost[]; agent?: string }): ReactNode {
  const nameOf = useAgentNames()
  const largest = costs.reduce((a, b) => (b.tokens >= a.tokens ? b : a))
  const [shownAgent, showAgent] = useState(
    agent ?? costs.find((cost) => cost.agent && cost.tokens > 0)?.agent,
  )
  if (largest.tokens === 0) {
    return (
      <EmptyState icon={Gauge} title="No context is used">
        Once agents are served plugins, this shows what each plugin costs each of them.
      </EmptyState>
    )
  }

  const shown = costs.find((cost) => cost.agent === shownAgent) ?? largest
  const coloured = shown.shares.slice(0, COLOURS).map(keyOf)
  const labelOf = (cost: ContextCost): string =>
    cost.agent ? nameOf(cost.agent) : costs.length > 1 ? 'Any other agent' : 'Any agent'
  return (
    <div className="context-picture stack">
      <Section title="By agent">
        <div className="card">
          {costs
            .toSorted((a, b) => Number(!a.agent) - Number(!b.agent))
            .map((cost) => (
              <button
                key={cost.agent ?? ''}
                type="button"
                className="cost"
                aria-pressed={cost === shown}
                onClick={() => showAgent(cost.agent)}
              >
                <span className="truncate">
                  <strong>{labelOf(cost)}</strong>{' '}
                  <span className="muted small">
                    {dotted(
                      cost.mode === 'search' && 'search mode',
                      onDemand(cost).length > 0 && `${onDemand(cost).length} on demand`,
                    )}
                  </span>
                </span>
                <span className="small">{cost.tokens.toLocaleString()} tokens</span>
                <span className="cost-bar">
                  {withRest(cost, coloured).map((share) => (
                    <span
                      key={keyOf(share)}
                      title={`${share.name}: ${share.tokens.toLocaleString()}`}
                      style={paint(share, largest.tokens, coloured)}
                    />
                  ))}
                </span>
              </button>
            ))}
        </div>
      </Section>
      {shown.budget !== undefined && (
        <Budget key={`${shown.agent} ${shown.budget}`} {...shown} budget={shown.budget} />
      )}
      <Section title={`${labelOf(shown)}, by plugin`}>
        <Shares
          shares={shown.shares.filter(({ tokens }) => tokens > 0)}
          coloured={coloured}
          offersPins={onDemand(shown).length > 0}
        />
      </Section>
      <OnDemand shares={onDemand(shown)} />
    </div>
  )
}

interface SharesProps {
  shares: Share[]
  coloured: string[]
  /** Pinning matters only once the budget is spent. */
  offersPins: boolean
}

function Shares({ shares, coloured, offersPins }: SharesProps): ReactNode {
  const [first] = shares
  if (!first) return <p className="muted">It is served no tools.</p>
  return (
    <FoldedCard>
      {shares.map((share) => (
        <li key={keyOf(share)} className="cost cost-share">
          <span className="truncate" title={share.name}>
            {share.name}{' '}
            <span className="muted small">
              {dotted(share.tools > 0 && counted(share.tools, 'tool'), !share.onDemand && listedParts(share))}
            </span>
          </span>
          <span className="cost-bar">
            <span style={paint(share, first.tokens, coloured)} />
          </span>
          <span className="small">{share.tokens.toLocaleString()}</span>
          {!share.onDemand && !!share.listTokens && (offersPins || share.pinned) && <PinButton {...share} />}
        </li>
      ))}
    </FoldedCard>
  )
}

function paint(share: Share, whole: number, coloured: string[]): CSSProperties {
  const place = coloured.indexOf(keyOf(share))
  return {
    width: `${(100 * share.tokens) / whole}%`,
    background: place < 0 ? 'var(--share-rest)' : `var(--share-${place})`,
  }
}

function withRest({ shares, tokens }: ContextCost, coloured: string[]): Share[] {
  const named = coloured.flatMap((key) => shares.find((share) => keyOf(share) === key) ?? [])
  const rest = named.reduce((left, share) => left - share.tokens, tokens)
  return rest > 0 ? [...named, { name: 'All others', tools: 0, tokens: rest }] : named
}
