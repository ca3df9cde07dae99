import { Pin, PinOff, Wallet } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import type { ContextCost } from '../../../shared/views/tools'
import { act } from '../../bridge/act'
import { call } from '../../bridge/call'
import { useTask } from '../../bridge/use-task'
import { Button, IconButton } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { Input } from '../../ui/field'
import { FoldedCard } from '../../ui/folded-card'
import { Form } from '../../ui/form'
import { dotted } from '../../ui/format'
import { ErrorState } from '../../ui/states'

export type Share = ContextCost['shares'][number]

export function listedParts({ skills, subagents }: Share): string {
  return dotted(!!skills && counted(skills, 'skill'), !!subagents && counted(subagents, 'subagent'))
}

/** How much of one agent's budget the lists of skills and subagents take. An empty field is the usual budget. */
export function Budget({ agent, budget, listedTokens = 0 }: ContextCost & { budget: number }): ReactNode {
  const [typed, setTyped] = useState(String(budget))
  const { run, running, error } = useTask()
  const save = (): Promise<void> =>
    run(() => call('tools.setBudget', { agent, tokens: typed ? Number(typed) : undefined }))
  return (
    <Form onSubmit={save}>
      <Card>
        <Row
          icon={Wallet}
          title="Budget"
          note={`${listedTokens.toLocaleString()} of ${budget.toLocaleString()} tokens go to listing skills and subagents`}
          detail={<meter className="budget" aria-label="Budget used" max={budget} value={listedTokens} />}
        >
          <Input
            className="input budget-field"
            type="number"
            aria-label="Budget in tokens"
            placeholder="Usual"
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit" busy={running} disabled={typed === String(budget)}>
            Set
          </Button>
        </Row>
      </Card>
      {error && <ErrorState error={error} />}
    </Form>
  )
}

export function OnDemand({ shares }: { shares: Share[] }): ReactNode {
  if (shares.length === 0) return null
  return (
    <Section title="On demand">
      <p className="muted small">
        These found no room in the budget. You can still type their commands, and the model finds the rest by
        searching. Pin one to have it listed first.
      </p>
      <FoldedCard>
        {shares
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map((share) => (
            <Row
              key={share.name}
              title={share.name}
              note={dotted(
                listedParts(share),
                `${share.listTokens?.toLocaleString()} tokens if listed`,
                share.pinned && 'pinned, but the budget is too small',
              )}
            >
              <PinButton {...share} />
            </Row>
          ))}
      </FoldedCard>
    </Section>
  )
}

export function PinButton({ plugin = '', pinned = false }: Share): ReactNode {
  return (
    <IconButton
      icon={pinned ? PinOff : Pin}
      label={`${pinned ? 'Unpin' : 'Pin'} ${plugin}`}
      onClick={() => act('tools.setPinned', { id: plugin, pinned: !pinned })}
    />
  )
}
