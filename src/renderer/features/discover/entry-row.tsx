import { memo, type ReactNode } from 'react'
import { FORMAT_LABELS } from '../../../shared/labels'
import type { EntryView } from '../../../shared/views/marketplace'
import { useQuery } from '../../bridge/use-query'
import { pickEntry, useDiscover } from '../../places/discover'
import { Badge, StatusBadge } from '../../ui/badge'
import { dotted } from '../../ui/format'
import { ListRow } from '../../ui/list-row'
import { Logo } from '../../ui/logo'
import { TallyBadges } from '../bundle/tally-badges'
import { titleOf } from '../bundle/words'

interface EntryRowProps {
  entry: EntryView
  isSelected: boolean
  isInstalled: boolean
}

export const EntryRow = memo(function EntryRow({ entry, isSelected, isInstalled }: EntryRowProps) {
  const { id, marketplace, format, description, counts, installable, remote, author } = entry
  const isPicked = useDiscover(({ picked }) => picked.includes(id))
  const checkbox = (
    <label className="pick">
      <input
        type="checkbox"
        aria-label={`Select ${titleOf(entry)}`}
        tabIndex={isSelected ? 0 : -1}
        checked={isPicked}
        onChange={({ target }) => pickEntry(id, target.checked)}
      />
    </label>
  )

  return (
    <ListRow
      picture={<EntryLogo entry={entry} />}
      title={titleOf(entry)}
      note={dotted(marketplace, format && FORMAT_LABELS[format])}
      description={description}
      badges={
        <>
          {isInstalled && <Badge accent>Installed</Badge>}
          {!installable && <StatusBadge status="broken">Not installable</StatusBadge>}
          {counts && <TallyBadges isUnrouted counts={counts} />}
          {remote && <span className="muted small truncate">{dotted('Not fetched yet', author)}</span>}
        </>
      }
      control={installable && !isInstalled && checkbox}
      isSelected={isSelected}
      onSelect={() => useDiscover.setState({ selectedId: id })}
    />
  )
})

export function EntryLogo({ entry, large }: { entry: EntryView; large?: boolean }): ReactNode {
  const { marketplace, name, hasLogo } = entry
  const { data } = useQuery('discover.logo', hasLogo ? { marketplace, name } : null, [])
  return <Logo name={titleOf(entry)} image={data} large={large} />
}
