import type { ReactNode } from 'react'
import type { Diagnostic } from '../../../shared/components'
import { Row } from '../../ui/card'
import { Prose } from '../../ui/prose'
import { SEVERITY_ICONS } from '../../ui/states'
import { windowHint } from '../../ui/window-hint'

interface ProblemRowProps {
  subject?: string
  problem: Diagnostic
  children?: ReactNode
}

/** A cause, its file and what to do, with `children` as the action. */
export function ProblemRow({ subject, problem, children }: ProblemRowProps): ReactNode {
  const { severity, message, path } = problem
  const hint = windowHint(problem)
  return (
    <Row
      icon={SEVERITY_ICONS[severity]}
      title={
        <span className="regular" data-severity={severity}>
          <span className="visually-hidden">{severity}: </span>
          {subject && <strong>{subject} · </strong>}
          <Prose text={message} />
        </span>
      }
      detail={
        <>
          {path && !message.includes(path) && <p className="mono">{path}</p>}
          {hint && <Prose text={hint} />}
        </>
      }
    >
      {children}
    </Row>
  )
}
