import { existsSync } from 'node:fs'
import { someOf } from '../../bundles'
import {
  cleanUp,
  readConfig,
  readRecords,
  settleRemovals,
  stagingFolder,
  surveyScratch,
  unfinishedRemovals,
  unusedFiles,
  withStoreLock,
} from '../../store'
import { together, type Check } from './check'

/** What a killed process left, and versions that a gateway has since let go of. The next change clears them too. */
export const leftovers: Check<undefined> = {
  find: async (home) => {
    if (!existsSync(home.dir)) return []
    const kinds = await withStoreLock(
      home,
      async () =>
        ({
          'leftover-staging': [
            'Leftover staging folders',
            (await surveyScratch(stagingFolder(home), { sweep: false })).abandoned,
          ],
          'unused-versions': [
            'Stored files that nothing uses',
            await unusedFiles(home, readRecords(home), readConfig(home)),
          ],
          'unfinished-removal': ['Removals that were cut short', unfinishedRemovals(home, readRecords(home))],
        }) as const,
    )
    return Object.entries(kinds)
      .filter(([, [, items]]) => items.length > 0)
      .map(([code, [title, items]]) => ({
        subject: undefined,
        finding: {
          id: code,
          severity: 'info',
          code: code as keyof typeof kinds,
          message: `${title}: ${someOf(items, 3)}`,
          repair: 'Clean up',
        },
      }))
  },

  mend: together((home) =>
    withStoreLock(home, (lock) => {
      const records = readRecords(home)
      settleRemovals(lock, records)
      return cleanUp(lock, records, readConfig(home))
    }),
  ),
}
