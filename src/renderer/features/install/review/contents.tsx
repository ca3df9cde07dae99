import type { ReactNode } from 'react'
import { isForAgents, type Status, type Tally } from '../../../../shared/components'
import { STATUS_LABELS } from '../../../../shared/labels'
import { Badge, StatusBadge } from '../../../ui/badge'
import { Card, Row, Section } from '../../../ui/card'
import { KIND_ICONS } from '../../bundle/kind-icons'
import { inKindOrder, inWords } from '../../bundle/words'

/** For when no agent is connected. */
export function Contents({ counts }: { counts: Tally[] }): ReactNode {
  const forAgents = inKindOrder(counts.filter(isForAgents))
  if (counts.length === 0) return null
  return (
    <Section title="What you get">
      <Card>
        {(Object.keys(STATUS_LABELS) as Status[]).map((status) => {
          const rows = inKindOrder(counts.filter((row) => row.status === status && !isForAgents(row)))
          return (
            rows[0] && (
              <Row
                key={status}
                icon={KIND_ICONS[rows[0].kind]}
                title={<span className="regular">{inWords(rows)}</span>}
              >
                <StatusBadge status={status} />
              </Row>
            )
          )
        })}
        {forAgents[0] && (
          <Row
            icon={KIND_ICONS[forAgents[0].kind]}
            title={<span className="regular">{inWords(forAgents)}</span>}
          >
            <Badge>Once an agent is connected</Badge>
          </Row>
        )}
      </Card>
    </Section>
  )
}
