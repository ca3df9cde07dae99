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
  title?: string
  automation: ReviewedAutomation
  isOn: boolean
  /** Without it, the items are only listed. */
  onSwitch?: (on: boolean) => unknown
  /** A review folds nothing. */
  folds?: boolean
}

export function Automation({
  name,
  title = 'Automation',
  automation: { state, items },
  isOn,
  onSwitch,
  folds,
}: AutomationProps): ReactNode {
  if (items.length === 0) return null
  const List = folds ? FoldedCard : Card
  return (
    <Section
      title={title}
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
          {[...Map.groupBy(items, describeAutomation)].map(([title, alike]) => (
            <Row
              key={title}
              icon={ICONS[alike[0]!.kind]}
              title={title}
              detail={
                <div className="automation-texts" data-kind={alike[0]!.kind}>
                  {alike.map(({ text, isNew }, index) => (
                    <p key={index}>
                      <code>{text}</code> {isNew && <Badge accent>New</Badge>}
                    </p>
                  ))}
                </div>
              }
            />
          ))}
        </List>
      </div>
    </Section>
  )
}
