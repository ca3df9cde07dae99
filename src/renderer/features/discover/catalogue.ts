import { useMemo } from 'react'
import type { ErrorView } from '../../../shared/views/common'
import type { EntryView, MarketplaceView } from '../../../shared/views/marketplace'
import { useQuery } from '../../bridge/use-query'
import { ANY_CONTENTS, type CatalogueFilters } from '../../places/discover'
import { matcher } from '../../ui/search'
import { hasSomethingThatRuns, titleOf } from '../bundle/words'

interface Indexed {
  entry: EntryView
  /** These three are in lower case. */
  title: string
  names: string
  text: string
}

export interface Catalogue {
  /** Undefined until they are read. */
  marketplaces?: MarketplaceView[]
  index: Indexed[]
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
    const index = (marketplaces ?? []).flatMap(({ plugins }) => plugins.map(indexed)).sort(inBrowsingOrder)
    const categories = [...new Set(index.map(({ entry }) => categoryOf(entry)))].filter(Boolean).sort()
    return { marketplaces, index, categories, error: quick.error }
  }, [quick, full.data])
}

export function findEntries(index: Indexed[], filters: CatalogueFilters): EntryView[] {
  const search = filters.search.trim().toLowerCase()
  const matches = matcher(search)
  const bestFirst: ((item: Indexed) => boolean)[] = [
    ({ title, entry }) => title === search || entry.name === search,
    ({ title }) => title.startsWith(search),
    ({ names }) => matches(names),
    ({ text }) => text.includes(` ${search}`),
    () => true,
  ]
  const ranks = bestFirst.map((): EntryView[] => [])
  for (const item of index) {
    if (passes(item.entry, filters) && matches(item.text))
      ranks[bestFirst.findIndex((test) => test(item))]!.push(item.entry)
  }
  return ranks.flat()
}

/** How many entries fail the filters only because their format and contents are unknown. */
export function countUnjudged(index: Indexed[], filters: CatalogueFilters): number {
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

function indexed(entry: EntryView): Indexed {
  const { name, description, author, category, keywords } = entry
  const title = titleOf(entry).toLowerCase()
  const names = `${name.toLowerCase()} ${title}`
  return {
    entry,
    title,
    names,
    text: [names, description, author, category, ...keywords].join(' ').toLowerCase(),
  }
}

/** Entries whose contents can be shown come before the thousands that are only an address. */
function inBrowsingOrder(a: Indexed, b: Indexed): number {
  const isBare = ({ entry }: Indexed): number => Number(entry.remote || !entry.installable)
  return isBare(a) - isBare(b) || a.title.localeCompare(b.title)
}
