import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { showPlugin } from '../../places/plugins'
import { Badge, StatusBadge } from '../../ui/badge'
import { titleOf } from '../bundle/words'
import type { Cell } from './cell-dialog'
import type { MatrixCell, MatrixPlugin } from './matrix'

/** An agent, or a kind of part. */
export interface Column {
  label: string
  icon: LucideIcon
  subject: Cell['subject']
  cellOf: (plugin: MatrixPlugin) => MatrixCell | undefined
}

export function ColumnHead({ label, icon: Icon }: Column): ReactNode {
  return (
    <span title={label}>
      <Icon />
      <span className="truncate">{label}</span>
    </span>
  )
}

interface MatrixRowProps {
  plugin: MatrixPlugin
  columns: Column[]
  tabIndex: number
  onOpen: (cell: Cell) => void
}

export function MatrixRow({ plugin, columns, tabIndex, onOpen }: MatrixRowProps): ReactNode {
  const { id } = plugin
  const title = titleOf(plugin)
  return (
    <div className="matrix-row">
      <button
        type="button"
        className="truncate"
        title={id}
        tabIndex={tabIndex}
        onClick={() => showPlugin(id)}
      >
        {title} <span className="muted small regular">{id.split('@')[1]}</span>
      </button>
      {columns.map(({ label, subject, cellOf }) => {
        const cell = cellOf(plugin)
        if (!cell) return <span key={label} className="matrix-blank" />
        return (
          <button
            key={label}
            type="button"
            className="matrix-cell"
            aria-label={`${title}, ${cell.label}`}
            tabIndex={tabIndex}
            onClick={() => onOpen({ id, subject })}
          >
            {cell.status ? (
              <StatusBadge status={cell.status}>{cell.text}</StatusBadge>
            ) : (
              <Badge>{cell.text}</Badge>
            )}
          </button>
        )
      })}
    </div>
  )
}
