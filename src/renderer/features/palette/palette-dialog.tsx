import './palette.css'
import { useEffect, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { SearchField } from '../../ui/field'
import { matcher } from '../../ui/search'
import { useChoices, type Choice } from './choices'
import { usePalette } from './store'

const MOST_SHOWN = 50

export function PaletteDialog(): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  const [{ search, position }, setState] = useState({ search: '', position: 0 })
  const matches = matcher(search)
  const startsWell = ({ label }: Choice): number =>
    Number(label.toLowerCase().startsWith(search.toLowerCase()))
  const choices = useChoices()
    .filter(({ label, keywords = '' }) => matches(`${label} ${keywords}`.toLowerCase()))
    .sort((a, b) => startsWell(b) - startsWell(a))
    .slice(0, MOST_SHOWN)

  useLayoutEffect(() => dialog.current?.showModal(), [])
  useEffect(() => {
    dialog.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' })
  }, [position, search])

  function close(choice?: Choice): void {
    // The focus goes back first, so that the choice can move it on.
    dialog.current?.close()
    usePalette.setState({ isOpen: false })
    choice?.run()
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1 }[event.key]
    if (event.key === 'Escape') close()
    else if (choices.length === 0) return
    else if (event.key === 'Enter') close(choices[position])
    else if (step !== undefined) setState({ search, position: (position + step) % choices.length })
    else return
    event.preventDefault()
  }

  return (
    <dialog
      ref={dialog}
      className="dialog palette"
      aria-label="Command palette"
      closedby="any"
      onCancel={() => close()}
    >
      <SearchField
        label="Go to a command, plugin, agent or tool"
        role="combobox"
        type="text"
        aria-expanded={choices.length > 0}
        aria-controls="palette-choices"
        aria-activedescendant={choices[position] && `palette-choice-${position}`}
        value={search}
        onChange={(search) => setState({ search, position: 0 })}
        onKeyDown={onKeyDown}
      />
      <ul id="palette-choices" role="listbox" aria-label="Choices" hidden={choices.length === 0}>
        {choices.map((choice, index) => (
          <li
            key={index}
            id={`palette-choice-${index}`}
            role="option"
            className="inline"
            aria-selected={index === position}
            onPointerMove={() => setState({ search, position: index })}
            onClick={() => close(choice)}
          >
            <choice.icon className="muted" />
            <span className="grow truncate">{choice.label}</span>
            <span className="muted small">{choice.note}</span>
          </li>
        ))}
      </ul>
      {choices.length === 0 && (
        <p className="muted" role="status">
          Nothing has that name.
        </p>
      )}
    </dialog>
  )
}
