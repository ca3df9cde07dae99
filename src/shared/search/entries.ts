import type { EntryView } from '../views/marketplace'
import { rankerOf } from './ranker'

/** Marketplace entries, in Discover and in `plugins search`. */
export const rankEntries = rankerOf(
  ({ id, name, displayName, description, keywords, category, author }: EntryView) => ({
    ids: [id, name, displayName],
    names: [name, displayName],
    about: [description, ...keywords, category, author],
  }),
  'every',
)
