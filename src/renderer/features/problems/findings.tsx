import type { ReactNode } from 'react'
import type { Diagnostic } from '../../../shared/components'
import { Section } from '../../ui/card'
import { FoldedCard } from '../../ui/folded-card'
import { ProblemRow } from './problem-row'

export function Findings({ title, diagnostics }: { title: string; diagnostics: Diagnostic[] }): ReactNode {
  if (diagnostics.length === 0) return null
  return (
    <Section title={title}>
      <FoldedCard>
        {diagnostics.map((problem, index) => (
          <ProblemRow key={index} problem={problem} />
        ))}
      </FoldedCard>
    </Section>
  )
}
