import './context-picture.css'
import { Gauge } from 'lucide-react'
import { useState, type CSSProperties, type ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import type { ContextCost } from '../../../shared/views/tools'
import { useQuery } from '../../bridge/use-query'
import { showAgents } from '../../places/agents'
import { useTools } from '../../places/tools'
import { Button } from '../../ui/button'
import { Section } from '../../ui/card'
import { FoldedCard } from '../../ui/folded-card'
import { dotted } from '../../ui/format'
import { EmptyState, Loaded, Notice } from '../../ui/states'
import { useAgentNames } from '../agents/names'

type Share = ContextCost['shares'][number]

/** The largest shares get a colour each, and the rest one grey. */
const COLOURS = 6
/** Past this many, linked skills are worth a word. */
const MANY_SKILLS = 50

const keyOf = ({ plugin, name }: Share): string => (plugin ? `plugin:${plugin}` : name)

/** How much of each agent's context is taken, and which plugin takes it. */
export function ContextPicture(): ReactNode {
  const { agent } = useTools()
  const connected = useQuery('agents.list').data?.agents.filter(({ connected }) => connected) ?? []
  const query = useQuery('tools.costs', { agents: connected.map(({ id }) => id) })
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
        Once agents are served tools, this shows what each plugin costs each of them.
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
                  <span className="muted small">{cost.mode === 'search' && 'search mode'}</span>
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
      <Section title={`${labelOf(shown)}, by plugin`}>
        <Shares shares={shown.shares} coloured={coloured} />
      </Section>
    </div>
  )
}

function Shares({ shares, coloured }: { shares: Share[]; coloured: string[] }): ReactNode {
  const [first] = shares
  if (!first) return <p className="muted">It is served no tools.</p>
  const skills = shares.reduce((sum, { skills = 0 }) => sum + skills, 0)
  return (
    <>
      <FoldedCard>
        {shares.map((share) => (
          <li key={keyOf(share)} className="cost cost-share">
            <span className="truncate" title={share.name}>
              {share.name}{' '}
              <span className="muted small">
                {dotted(
                  share.tools > 0 && counted(share.tools, 'tool'),
                  !!share.skills && counted(share.skills, 'skill'),
                )}
              </span>
            </span>
            <span className="cost-bar">
              <span style={paint(share, first.tokens, coloured)} />
            </span>
            <span className="small">{share.tokens.toLocaleString()}</span>
          </li>
        ))}
      </FoldedCard>
      {skills > MANY_SKILLS && (
        <Notice severity="info" action={<Button onClick={() => showAgents('skills')}>Skills folders</Button>}>
          {skills.toLocaleString()} skills are linked into its folder. Served through the gateway instead,
          they cost next to nothing until one is read.
        </Notice>
      )}
    </>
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
