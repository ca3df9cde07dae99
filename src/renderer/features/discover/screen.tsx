import './discover.css'
import { useDeferredValue, useMemo, type ReactNode } from 'react'
import { useDiscover } from '../../places/discover'
import { useProjectQuery } from '../../places/project'
import { SplitPane } from '../../ui/page'
import { findEntries, useCatalogue } from './catalogue'
import { EntryDetail } from './entry-detail'
import { EntryList } from './list'
import { MarketplacesDialog } from './marketplaces-dialog'

export default function DiscoverScreen(): ReactNode {
  const catalogue = useCatalogue()
  const { search, marketplace, category, format, onlyRunning, selectedId, managing } = useDiscover()
  const plugins = useProjectQuery('plugins.list', {}).data
  const installed = useMemo(() => new Set(plugins?.map(({ id }) => id)), [plugins])
  const entries = useMemo(
    () => findEntries(catalogue.index, { search, marketplace, category, format, onlyRunning }),
    [catalogue, search, marketplace, category, format, onlyRunning],
  )
  const selected = entries.find(({ id }) => id === selectedId) ?? entries[0]
  // The list is painted first; the detail follows.
  const detailed = useDeferredValue(selected)

  return (
    <>
      <SplitPane
        list={
          <EntryList
            catalogue={catalogue}
            entries={entries}
            installed={installed}
            selectedId={selected?.id}
          />
        }
        detailKey={detailed?.id}
      >
        {detailed && <EntryDetail entry={detailed} isInstalled={installed.has(detailed.id)} />}
      </SplitPane>
      {managing && (
        <MarketplacesDialog marketplaces={catalogue.marketplaces ?? []} source={managing.source} />
      )}
    </>
  )
}
