import { useMemo } from 'react'
import { rankEntries } from '../../../shared/search/entries'
import type { ErrorView } from '../../../shared/views/common'
import type { EntryView, MarketplaceView } from '../../../shared/views/marketplace'
import { useQuery } from '../../bridge/use-query'
import { ANY_CONTENTS, type CatalogueFilters } from '../../places/discover'
import { hasSomethingThatRuns, titleOf } from '../bundle/words'

export interface Catalogue {
  /** Undefined until they are read. */
  marketplaces?: MarketplaceView[]
  /** In browsing order. */
  index: EntryView[]
  categories: string[]
  error?: ErrorView
}

/** The catalogues are shown at once, and what their bundles hold is filled in as soon as it is read. */
export function useCatalogue(): Catalogue {
  const quick = useQuery('discover.marketplaces', { facts: false }, ['marketplaces'])
  const full = useQuery('discover.marketplaces', quick.data ? { facts: true } : null, ['marketplaces'])

  return useMemo(() => {
    const withFacts = (view: MarketplaceView): MarketplaceView => ({
      ...view,
      plugins: full.data?.find(({ name }) => name === view.name)?.plugins ?? view.plugins,
    })
    const marketplaces = quick.data?.map(withFacts)
    const index = (marketplaces ?? []).flatMap(({ plugins }) => plugins).sort(inBrowsingOrder)
    const categories = [...new Set(index.map(categoryOf))].filter(Boolean).sort()
    return { marketplaces, index, categories, error: quick.error }
  }, [quick, full.data])
}

export function findEntries(index: EntryView[], filters: CatalogueFilters): EntryView[] {
  return rankEntries(index, filters.search).filter((entry) => passes(entry, filters))
}

/** How many entries fail the filters only because their format and contents are unknown. */
export function countUnjudged(index: EntryView[], filters: CatalogueFilters): number {
  if (!filters.format && !filters.onlyRunning) return 0
  return findEntries(index, { ...filters, ...ANY_CONTENTS }).filter(({ remote }) => remote).length
}

function passes(entry: EntryView, { marketplace, category, format, onlyRunning }: CatalogueFilters): boolean {
  return (
    (!marketplace || entry.marketplace === marketplace) &&
    (!category || categoryOf(entry) === category) &&
    (!format || entry.format === format) &&
    (!onlyRunning || hasSomethingThatRuns(entry.counts ?? []))
  )
}

/** Catalogues spell one category as "Developer Tools" and as "developer-tools". */
function categoryOf({ category = '' }: EntryView): string {
  return category.toLowerCase().replaceAll('-', ' ')
}

/** Entries whose contents can be shown come before the thousands that are only an address. */
function inBrowsingOrder(a: EntryView, b: EntryView): number {
  const isBare = ({ remote, installable }: EntryView): number => Number(remote || !installable)
  return isBare(a) - isBare(b) || titleOf(a).localeCompare(titleOf(b))
}
