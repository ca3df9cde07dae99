import './tabs.css'
import { Tabs as Primitive } from 'radix-ui'
import type { ReactNode } from 'react'
import { Boundary } from './boundary'

interface TabsProps<Id extends string> {
  label: string
  /** Each tab's label by its id, in the order in which they are shown. */
  labels: Record<Id, string>
  value: Id
  onChange: (id: Id) => void
  /** The content of the chosen tab. */
  children: ReactNode
}

export function Tabs<Id extends string>({
  label,
  labels,
  value,
  onChange,
  children,
}: TabsProps<Id>): ReactNode {
  return (
    <Primitive.Root className="tabs" value={value} onValueChange={(id) => onChange(id as Id)}>
      <Primitive.List className="tab-list" aria-label={label}>
        {Object.entries<string>(labels).map(([id, text]) => (
          <Primitive.Trigger key={id} value={id} className="tab">
            {text}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content key={value} value={value} className="tab-panel">
        <Boundary>{children}</Boundary>
      </Primitive.Content>
    </Primitive.Root>
  )
}
