import './automation.css'
import { FileTerminal, ScrollText, ShieldCheck, SquareTerminal, Webhook } from 'lucide-react'
import type { ReactNode } from 'react'
import { describeAutomation } from '../../../shared/labels'
import type { ReviewedAutomation } from '../../../shared/views/review'
import { Badge } from '../../ui/badge'
import { Card, Row, Section } from '../../ui/card'
import { FoldedCard } from '../../ui/folded-card'
import { Notice } from '../../ui/states'
import { Switch } from '../../ui/switch'

const ICONS = {
  hook: Webhook,
  rule: ScrollText,
  'inline-shell': SquareTerminal,
  permission: ShieldCheck,
  program: FileTerminal,
}

interface AutomationProps {
  name: string
  automation: ReviewedAutomation
  isOn: boolean
  /** Without it, the items are only listed. */
  onSwitch?: (on: boolean) => unknown
  /** A review folds nothing. */
  folds?: boolean
}

export function Automation({
  name,
  automation: { state, items },
  isOn,
  onSwitch,
  folds,
}: AutomationProps): ReactNode {
  if (items.length === 0) return null
  const List = folds ? FoldedCard : Card
  return (
    <Section
      title="Automation"
      aside={onSwitch && <Switch label={`Automation of ${name}`} checked={isOn} onChange={onSwitch} />}
    >
      <div className="stack automation">
        {state === 'held' && !isOn ? (
          <Notice severity="warning">
            This has changed since you switched it on. Your agents get none of it until you do so again.
          </Notice>
        ) : (
          <p className="muted small">
            {isOn
              ? 'Your agents do this by themselves, with your permissions.'
              : 'Off. Once you switch it on, your agents do this by themselves, with your permissions.'}
          </p>
        )}
        <List>
          {items.map((item, index) => (
            <Row
              key={index}
              icon={ICONS[item.kind]}
              title={describeAutomation(item)}
              detail={<code>{item.text}</code>}
            >
              {item.isNew && <Badge accent>New</Badge>}
            </Row>
          ))}
        </List>
      </div>
    </Section>
  )
}
