import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import type { EntryView } from '../../../shared/views/marketplace'
import { ANY_CONTENTS, NO_FILTERS, openMarketplaces, setFilters, useDiscover } from '../../places/discover'
import { reviewInstall } from '../../places/install'
import { Button } from '../../ui/button'
import { LIST_ROW_HEIGHT } from '../../ui/list-row'
import { EmptyState, ErrorState } from '../../ui/states'
import { VirtualList } from '../../ui/virtual-list'
import { countUnjudged, type Catalogue } from './catalogue'
import { EntryRow } from './entry-row'
import { FilterBar } from './filter-bar'

interface EntryListProps {
  catalogue: Catalogue
  entries: EntryView[]
  installed: Set<string>
  selectedId?: string
}

export function EntryList({ catalogue, entries, installed, selectedId }: EntryListProps): ReactNode {
  const { marketplaces, error } = catalogue
  const search = useDiscover(({ search }) => search)
  return (
    <>
      <FilterBar catalogue={catalogue} found={entries.length} />
      {error && (
        <div className="pane-failure">
          <ErrorState error={error} />
        </div>
      )}
      {entries.length > 0 ? (
        <VirtualList
          label="Catalogue"
          items={entries}
          rowHeight={LIST_ROW_HEIGHT}
          keyOf={({ id }) => id}
          selectedKey={selectedId}
          search={search}
          onSelect={({ id }) => useDiscover.setState({ selectedId: id })}
        >
          {(entry, isSelected) => (
            <EntryRow entry={entry} isSelected={isSelected} isInstalled={installed.has(entry.id)} />
          )}
        </VirtualList>
      ) : (
        marketplaces && (
          <EmptyState
            icon={SearchX}
            title="No plugin matches"
            actions={<Button onClick={() => setFilters(NO_FILTERS)}>Clear search and filters</Button>}
          />
        )
      )}
      <Foot catalogue={catalogue} />
    </>
  )
}

/** The ticked entries, or else what the user should know about the marketplaces. */
function Foot({ catalogue: { marketplaces = [], index } }: { catalogue: Catalogue }): ReactNode {
  const { picked, ...filters } = useDiscover()
  if (picked.length > 0) {
    return (
      <div className="list-foot inline">
        <span className="grow">{picked.length} selected</span>
        <Button onClick={() => useDiscover.setState({ picked: [] })}>Clear</Button>
        <Button variant="primary" onClick={() => reviewInstall({ sources: picked })}>
          Install {picked.length}
        </Button>
      </div>
    )
  }
  const unjudged = countUnjudged(index, filters)
  if (unjudged > 0) {
    return (
      <div className="list-foot inline">
        <span className="grow muted small">Leaves out {unjudged.toLocaleString('en')} not fetched yet.</span>
        <Button onClick={() => setFilters(ANY_CONTENTS)}>Show all</Button>
      </div>
    )
  }
  const ailing = marketplaces.find(({ refreshError, plugins }) => refreshError || plugins.length === 0)
  if (!ailing && marketplaces.length !== 1) return null
  const trouble = ailing?.plugins.length ? 'could not be refreshed' : 'lists nothing'
  return (
    <div className="list-foot inline">
      <span className="grow muted small">
        {ailing ? `${ailing.name} ${trouble}.` : 'Claude, Codex and Cursor publish hundreds more.'}
      </span>
      <Button onClick={() => openMarketplaces()}>{ailing ? 'Details' : 'Add them'}</Button>
    </div>
  )
}
