import * as z from 'zod/mini'
import type { Verdict } from '../views/common'
import type { PluginView } from '../views/plugin'
import type { Review, ReviewedAutomation } from '../views/review'
import type { KnownUpdates, Removal, RemovedPlugin, UpdateCheck, VersionView } from '../views/versions'
import { project, takes, takesNothing } from './call'

const id = z.string()
const ticket = z.string()
const some = z.array(z.string()).check(z.minLength(1))

const subject = z.union([
  z.strictObject({
    install: z.strictObject({
      sources: some,
      marketplace: z.optional(z.string()),
      as: z.optional(z.string()),
      link: z.optional(z.boolean()),
      force: z.optional(z.boolean()),
      project,
    }),
  }),
  z.strictObject({ update: some }),
  z.strictObject({ approve: id }),
  z.strictObject({ instance: z.strictObject({ of: id, as: z.string() }) }),
  z.strictObject({ restore: z.string() }),
  z.strictObject({ import: z.strictObject({ agent: z.string(), only: some }) }),
  z.strictObject({ sync: z.strictObject({ file: z.string(), prune: z.boolean(), project }) }),
])

/** What the review sheet is asked to show. */
export type ReviewSubject = z.infer<typeof subject>

export interface StagedReview {
  /** Names it in `install.commit` and `install.discard`. */
  ticket: string
  reviews: Review[]
  /** For an update, how each plugin that was asked about stands. */
  checks?: UpdateCheck[]
}

export interface Committed {
  plugins: PluginView[]
  /** For a sync or an import, which do more than install these. */
  verdict?: Verdict
}

export const installCalls = {
  'install.review': takes({ subject }).returns<StagedReview>(),
  'install.commit': takes({
    ticket,
    installDeps: z.boolean(),
    automation: z.optional(z.record(id, z.boolean())),
  }).returns<Committed>(),
  'install.discard': takes({ ticket }).returns(),
  'install.packages': takes({ id }).returns(),
  'install.checkUpdates': takesNothing().returns(),
  /** Contacts no origin where the last check of all plugins is less than a day old. */
  'install.checkUpdatesDaily': takesNothing().returns(),
  'install.knownUpdates': takesNothing().returns<KnownUpdates>(),
  'install.versions': takes({ id }).returns<VersionView[]>(),
  'install.setPinned': takes({ id, pinned: z.boolean() }).returns(),
  'install.rollBack': takes({ id }).returns<PluginView>(),
  'install.remove': takes({ id, purge: z.boolean() }).returns<Removal>(),
  'install.removed': takesNothing().returns<RemovedPlugin[]>(),
  'install.forgetRemoved': takes({ key: z.string() }).returns(),
  'install.automation': takes({ id }).returns<ReviewedAutomation & { root: string }>(),
  /** `root` is that of `install.automation`: a yes is for the version that was shown. */
  'install.setAutomation': takes({ id, on: z.boolean(), root: z.string() }).returns(),
  'install.undoRemove': takes({ id }).returns(),
}
