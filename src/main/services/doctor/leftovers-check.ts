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

/** What a killed process left, and versions that a gateway has since let go of. Later changes clear them too. */
export const leftovers: Check<undefined> = {
  find: async (home) => {
    if (!existsSync(home.dir)) return []
    const kinds = await withStoreLock(
      home,
      () =>
        ({
          'leftover-staging': [
            'Leftover staging folders',
            surveyScratch(stagingFolder(home), { sweep: false }).abandoned,
          ],
          'unused-versions': [
            'Stored files that nothing uses',
            unusedFiles(home, readRecords(home), readConfig(home)),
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
      cleanUp(lock, records, readConfig(home))
    }),
  ),
}
