import type { ReactNode } from 'react'
import { Notice } from '../../ui/states'

export function FromDocs({ name }: { name: string }): ReactNode {
  return (
    <Notice severity="info">
      Support for {name} is built from its docs, and has not been run against it.
    </Notice>
  )
}
