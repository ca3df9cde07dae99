import './list-row.css'
import type { ReactNode } from 'react'
import { BadgeRow } from './badge-row'

export const LIST_ROW_HEIGHT = 82

interface ListRowProps {
  picture: ReactNode
  title: string
  note: string
  description?: string
  badges: ReactNode
  control: ReactNode
  isSelected: boolean
  onSelect: () => void
}

/** A plugin or a catalogue entry in a `VirtualList`. Only the selected row is a tab stop. */
export function ListRow(props: ListRowProps): ReactNode {
  const { picture, title, note, description, badges, control, isSelected, onSelect } = props
  return (
    <div className="list-row">
      {picture}
      <div className="list-row-head">
        <button
          type="button"
          className="truncate"
          aria-current={isSelected}
          tabIndex={isSelected ? 0 : -1}
          onClick={onSelect}
        >
          {title}
        </button>
        <span className="muted small truncate">{note}</span>
        {control}
      </div>
      <p className="muted small truncate">{description}</p>
      <BadgeRow>{badges}</BadgeRow>
    </div>
  )
}
