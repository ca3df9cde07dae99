import type { ReactNode } from 'react'
import type { ComponentKind } from '../../../shared/components'
import { counted, KIND_LABELS, STATUS_LABELS } from '../../../shared/labels'
import type { PluginRow } from '../../../shared/views/plugin'
import { showPlugin } from '../../places/plugins'
import { StatusBadge } from '../../ui/badge'
import { KIND_ICONS } from '../bundle/kind-icons'
import { titleOf } from '../bundle/words'
import type { Cell } from './cell-dialog'
import { COLUMN_LABELS, worstFirst } from './matrix'

export function ColumnHead({ kind }: { kind: ComponentKind }): ReactNode {
  const Icon = KIND_ICONS[kind]
  return (
    <span title={COLUMN_LABELS[kind]}>
      <Icon />
      <span className="truncate">{COLUMN_LABELS[kind]}</span>
    </span>
  )
}

interface MatrixRowProps {
  plugin: PluginRow
  columns: ComponentKind[]
  tabIndex: number
  onOpen: (cell: Cell) => void
}

export function MatrixRow({ plugin, columns, tabIndex, onOpen }: MatrixRowProps): ReactNode {
  const title = titleOf(plugin)
  return (
    <div className="matrix-row">
      <button
        type="button"
        className="truncate"
        title={plugin.id}
        tabIndex={tabIndex}
        onClick={() => showPlugin(plugin.id)}
      >
        {title} <span className="muted small regular">{plugin.id.split('@')[1]}</span>
      </button>
      {columns.map((kind) => {
        const tallies = worstFirst(plugin.counts.filter((tally) => tally.kind === kind))
        const [worst] = tallies
        if (!worst) return <span key={kind} className="matrix-blank" />
        const total = tallies.reduce((sum, { count }) => sum + count, 0)
        const words = tallies.map(
          ({ status, count }) => `${counted(count, KIND_LABELS[kind])}: ${STATUS_LABELS[status]}`,
        )
        const label = `${title}, ${words.join(', ')}`
        return (
          <button
            key={kind}
            type="button"
            className="matrix-cell"
            aria-label={label}
            tabIndex={tabIndex}
            onClick={() => onOpen({ plugin, kind })}
          >
            <StatusBadge status={worst.status}>
              {worst.count === total ? total : `${worst.count}/${total}`}
            </StatusBadge>
          </button>
        )
      })}
    </div>
  )
}
