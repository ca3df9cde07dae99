import { rankEntries } from '../../../shared/search/entries'
import type { EntryView } from '../../../shared/views/marketplace'
import type { Home } from '../../store'
import { listMarketplaces } from './list'

/** The entries of every known marketplace that match all the words, best first. */
export async function searchEntries(home: Home, query: string): Promise<EntryView[]> {
  const entries = (await listMarketplaces(home)).flatMap(({ plugins }) => plugins)
  return rankEntries(entries, query)
}
