import './badge.css'
import { Check, Contrast, Eye, Wrench, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { STATUS_LABELS } from '../../shared/labels'
import type { ShownStatus } from '../../shared/reach'

const ICONS = { works: Check, partly: Contrast, 'needs-setup': Wrench, 'not-run': Eye, broken: X }

/** The status in words, or `children` in its colour and with its icon. */
export function StatusBadge({ status, children }: { status: ShownStatus; children?: ReactNode }): ReactNode {
  const Icon = ICONS[status]
  const label = STATUS_LABELS[status]
  return (
    <span className={`badge badge-${status}`} title={children ? label : undefined}>
      <Icon />
      {children ?? label}
      {children && <span className="visually-hidden">: {label}</span>}
    </span>
  )
}

/** A label that is not a status. */
export function Badge({ accent, children }: { accent?: boolean; children: ReactNode }): ReactNode {
  return <span className={accent ? 'badge badge-accent' : 'badge'}>{children}</span>
}
