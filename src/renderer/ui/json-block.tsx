import type { ReactNode } from 'react'
import { stringifyExactly } from '../../shared/exact-numbers'

/** Laying out more than this would freeze the window. */
const SHOWN_CHARS = 100_000

/** Text as it is, and anything else as JSON. */
export function JsonBlock({ value }: { value: unknown }): ReactNode {
  const text = typeof value === 'string' ? value : stringifyExactly(value, 2)
  const rest = text.length - SHOWN_CHARS
  return (
    <pre className="code-block">
      {text.slice(0, SHOWN_CHARS)}
      {rest > 0 && <span className="muted">… and {rest.toLocaleString()} more characters</span>}
    </pre>
  )
}
