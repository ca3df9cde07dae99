import './component-row.css'
import { Globe } from 'lucide-react'
import type { ReactNode } from 'react'
import { isWhole, shownStatus } from '../../../shared/reach'
import type { ComponentView } from '../../../shared/views/plugin'
import { StatusBadge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { Row } from '../../ui/card'
import { dotted, listed } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { KIND_ICONS } from './kind-icons'
import { partName } from './words'

export type OpenFile = (path: string) => void

export interface ComponentRowProps {
  component: ComponentView
  onOpenFile: OpenFile
  /** By id, the connected agents. */
  agentNames?: Record<string, string>
  /** A server's state, in words. */
  state?: string
  /** Before the badge. */
  actions?: ReactNode
  /** After the badge. */
  toggle?: ReactNode
  below?: ReactNode
}

export function ComponentRow({
  component,
  onOpenFile,
  agentNames = {},
  state,
  actions,
  toggle,
  below,
}: ComponentRowProps): ReactNode {
  const { kind, description, caveat, transport, url, command, path } = component
  const status = shownStatus(component)
  const routes = Object.entries(component.agents ?? {})
  const takers = routes.filter(([, route]) => (status === 'partly' ? route.route !== 'none' : isWhole(route)))
  // Plugboard's own reason for not running a part is beside the point where agents are asked.
  const reason = routes.length > 0 && component.status === 'not-run' ? undefined : component.reason
  const namesAgents = takers.length > 0 && (takers.length < routes.length || component.status === 'not-run')
  const takenBy =
    takers.length === routes.length && takers.length > 2
      ? `all ${takers.length} agents`
      : listed(takers.map(([id]) => agentNames[id] ?? id))
  // The rest is under "In your agents".
  const lack = status === 'partly' && takers[0]?.[1].caveats?.find(({ weight }) => weight === 'lack')?.text
  const whyNot = status === 'not-run' ? routes[0]?.[1].reason : lack
  const address = url ?? command
  return (
    <Row
      icon={url ? Globe : KIND_ICONS[kind]}
      title={<ComponentName component={component} onOpenFile={onOpenFile} />}
      note={dotted(transport, state, namesAgents && `in ${takenBy}`)}
      detail={
        <>
          {address && <p className="mono">{address}</p>}
          {description && (
            <p className="component-description" title={description}>
              {description}
            </p>
          )}
          {[reason, caveat, whyNot].map(
            (text, index) =>
              text && (
                <p key={index} className="component-reason">
                  <Prose text={text} />
                </p>
              ),
          )}
        </>
      }
      below={below}
    >
      {actions ||
        (status === 'broken' && path && <Button onClick={() => onOpenFile(path)}>Show file</Button>)}
      <StatusBadge status={status} />
      {toggle}
    </Row>
  )
}

/** Opens the component's file, where it has one. */
export function ComponentName({ component, onOpenFile }: ComponentRowProps): ReactNode {
  const { path } = component
  const text = partName(component)
  if (!path) return text
  return (
    <button type="button" className="component-name" title={`Read ${path}`} onClick={() => onOpenFile(path)}>
      {text}
    </button>
  )
}
