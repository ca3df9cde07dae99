import { Fragment, type ReactNode } from 'react'
import { counted, KIND_LABELS, STATUS_LABELS } from '../../../shared/labels'
import type { ComponentView } from '../../../shared/views/plugin'
import { StatusBadge } from '../../ui/badge'
import { Card, Row, Section } from '../../ui/card'
import { Prose } from '../../ui/prose'
import { Notice } from '../../ui/states'
import { ComponentName, type OpenFile } from './component-row'
import { KIND_ICONS } from './kind-icons'

/** One row for all the components of a kind that share a reason. */
export function NotRun({
  components,
  onOpenFile,
}: {
  components: ComponentView[]
  onOpenFile: OpenFile
}): ReactNode {
  if (components.length === 0) return null
  const groups = [...Map.groupBy(components, (component) => `${component.kind} ${whyNotRun(component)}`)]
  return (
    <Section title={STATUS_LABELS['not-run']}>
      <Card dashed>
        {groups.map(([key, group]) => {
          const { kind } = group[0]!
          const names = group.map((component, index) => (
            <Fragment key={index}>
              {index > 0 && ', '}
              <ComponentName component={component} onOpenFile={onOpenFile} />
            </Fragment>
          ))
          return (
            <Row
              key={key}
              icon={KIND_ICONS[kind]}
              title={counted(group.length, KIND_LABELS[kind])}
              note={names}
              detail={<Prose text={whyNotRun(group[0]!)} />}
            >
              <StatusBadge status="not-run" />
            </Row>
          )
        })}
      </Card>
    </Section>
  )
}

function whyNotRun({ reason, agents = {} }: ComponentView): string {
  return [...new Set(Object.values(agents).map((route) => route.reason))].join(' ') || (reason ?? '')
}

export function NothingRuns(): ReactNode {
  return (
    <Notice severity="warning">
      Nothing in this plugin runs in Plugboard. You can read its parts, but agents gain nothing from it.
    </Notice>
  )
}
