import './states.css'
import { CircleAlert, Info, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Diagnostic } from '../../shared/components'
import type { ErrorView, Progress } from '../../shared/views/common'
import type { QueryState } from '../bridge/query'
import { Prose } from './prose'
import { windowHint } from './window-hint'

interface EmptyStateProps {
  icon: LucideIcon
  title: string
  actions?: ReactNode
  children?: ReactNode
}

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      <Icon />
      <strong>{title}</strong>
      {children && <p className="muted">{children}</p>}
      {actions && <div className="inline">{actions}</div>}
    </div>
  )
}

export const SEVERITY_ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info }

interface NoticeProps {
  severity: Diagnostic['severity']
  action?: ReactNode
  children: ReactNode
}

export function Notice({ severity, action, children }: NoticeProps): ReactNode {
  const Icon = SEVERITY_ICONS[severity]
  return (
    <div className={`notice notice-${severity}`} role={severity === 'error' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">{children}</div>
      {action}
    </div>
  )
}

export function ErrorState({ error, action }: { error: ErrorView; action?: ReactNode }): ReactNode {
  const hint = windowHint(error)
  return (
    <Notice severity="error" action={action}>
      <p>
        <Prose text={error.message} />
      </p>
      {hint && (
        <p className="small">
          <Prose text={hint} />
        </p>
      )}
    </Notice>
  )
}

export function Loading({ progress }: { progress?: Progress }): ReactNode {
  const message = progress?.message ?? 'Loading…'
  return (
    <div className="loading" role="status">
      <progress
        aria-label={message}
        max={progress?.total}
        value={progress?.total ? progress.done : undefined}
      />
      <span className="muted small truncate">{message}</span>
    </div>
  )
}

/** A query's error, its wait, or what `children` makes of its answer. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: QueryState<Data>
  children: (data: Data) => ReactNode
}): ReactNode {
  if (query.error) return <ErrorState error={query.error} />
  return query.data === undefined ? <Loading /> : children(query.data)
}
