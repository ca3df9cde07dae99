import type { ReactNode } from 'react'
import { Prose } from '../../ui/prose'

/** A line each, for a row's detail. */
export function sentences(texts: (string | undefined)[]): ReactNode {
  const lines = texts.flatMap((text) =>
    text ? (
      <div key={text}>
        <Prose text={text} />
      </div>
    ) : (
      []
    ),
  )
  return lines.length > 0 ? lines : undefined
}
