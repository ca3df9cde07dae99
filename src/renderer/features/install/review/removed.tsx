import type { ReactNode } from 'react'
import { KIND_LABELS } from '../../../../shared/labels'
import type { Review } from '../../../../shared/views/review'
import { Row, Section } from '../../../ui/card'
import { FoldedCard } from '../../../ui/folded-card'
import { unmasked } from '../../../ui/format'
import { KIND_ICONS } from '../../bundle/kind-icons'

export function Removed({ removed }: NonNullable<Review['update']>): ReactNode {
  if (removed.length === 0) return null
  return (
    <Section title="Removed in this version">
      <FoldedCard>
        {removed.map(({ kind, name, command, url = command }, index) => (
          <Row
            key={index}
            icon={KIND_ICONS[kind]}
            title={name}
            note={KIND_LABELS[kind]}
            detail={url && <code>{unmasked(url)}</code>}
          />
        ))}
      </FoldedCard>
    </Section>
  )
}
