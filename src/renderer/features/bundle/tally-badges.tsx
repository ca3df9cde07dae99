import type { ReactNode } from 'react'
import { isForAgents } from '../../../shared/components'
import { counted, nounOf } from '../../../shared/labels'
import type { ShownStatus, ShownTally } from '../../../shared/reach'
import { Badge, StatusBadge } from '../../ui/badge'
import { inKindOrder } from './words'

/** What needs attention comes first, since a narrow row drops the last ones. */
const ORDER: ShownStatus[] = ['broken', 'needs-setup', 'partly', 'works']

interface TallyBadgesProps {
  counts: ShownTally[]
  toolCount?: number
  /** Nobody has asked which agents take its parts, so those that only agents run get no status. */
  isUnrouted?: boolean
}

export function TallyBadges({ counts, toolCount = 0, isUnrouted }: TallyBadgesProps): ReactNode {
  const sorted = inKindOrder(counts)
  const notRun = sorted.filter(({ status }) => status === 'not-run')
  const unjudged = notRun.filter((row) => isUnrouted && isForAgents(row))
  const inert = notRun.filter((row) => !unjudged.includes(row))
  const words = (row: ShownTally): string => {
    const { kind, status, count } = row
    if (kind !== 'mcp') return counted(count, nounOf(row))
    return status === 'works' && toolCount > 0 ? counted(toolCount, 'tool') : counted(count, 'server')
  }
  const inertCount = inert.reduce((sum, { count }) => sum + count, 0)
  const inertNoun = inert.length === 1 ? words(inert[0]!).replace(/^\d+/, '') : ' not run'

  return (
    <>
      {ORDER.flatMap((status) => sorted.filter((row) => row.status === status)).map((row) => (
        <StatusBadge key={`${nounOf(row)} ${row.status}`} status={row.status}>
          {words(row)}
        </StatusBadge>
      ))}
      {unjudged.map((row) => (
        <Badge key={row.kind}>{words(row)}</Badge>
      ))}
      {inert.length > 0 && (
        <StatusBadge status="not-run">
          <span>
            {inertCount}
            <span className="badge-noun">{inertNoun}</span>
          </span>
        </StatusBadge>
      )}
    </>
  )
}
