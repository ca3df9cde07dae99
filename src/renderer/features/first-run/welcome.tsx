import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { showAgents } from '../../places/agents'
import { StatusBadge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { Card, Row } from '../../ui/card'
import { Page, PageBody } from '../../ui/page'
import { AgentLogo } from '../agents/agent-logo'
import { ImportOffers } from './import-offers'
import { Suggestions } from './suggestions'
import type { AgentView } from '../../../shared/views/agents'

export interface StepsProps {
  /** Those found on this computer. */
  agents: AgentView[]
  onConnect: (agent: AgentView) => void
}

export default function Welcome({ agents, onConnect }: StepsProps): ReactNode {
  return (
    <Page title="Welcome to Plugboard" subtitle="Install a plugin once, and use it in every agent.">
      <PageBody>
        <Step
          number={1}
          title="Install a plugin"
          note="These work offline. You see what one runs before it is installed."
        >
          <Suggestions />
          <ImportOffers />
        </Step>
        <Step
          number={2}
          title="Connect an agent"
          note="First you see every file that would change."
          isDone={agents.some(({ connected }) => connected)}
        >
          <Card>
            {agents.map((agent) => (
              <li key={agent.id} className="row-main">
                <AgentLogo id={agent.id} />
                <strong className="grow">{agent.name}</strong>
                {agent.connected ? (
                  <StatusBadge status="works">Connected</StatusBadge>
                ) : (
                  <Button aria-label={`Connect ${agent.name}`} onClick={() => onConnect(agent)}>
                    Connect
                  </Button>
                )}
              </li>
            ))}
            {agents.length === 0 && (
              <Row
                title="No agent was found on this computer"
                detail="Any MCP client can be set up from a snippet."
              >
                <Button onClick={() => showAgents('other')}>Show the snippet</Button>
              </Row>
            )}
          </Card>
        </Step>
      </PageBody>
    </Page>
  )
}

interface StepProps {
  number: number
  title: string
  note: string
  isDone?: boolean
  children: ReactNode
}

function Step({ number, title, note, isDone, children }: StepProps): ReactNode {
  return (
    <div className="step">
      <span className="step-number" data-done={isDone || undefined}>
        {isDone ? <Check /> : number}
      </span>
      <div>
        <h3>{title}</h3>
        <p className="muted small">{note}</p>
      </div>
      {children}
    </div>
  )
}
