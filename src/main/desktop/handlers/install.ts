import {
  checkUpdates,
  forgetRemoved,
  isCheckDue,
  knownUpdates,
  listRemoved,
  listVersions,
  rollbackPlugin,
  setAutomation,
  setPinned,
  undoUninstall,
  uninstallPlugin,
  viewAutomation,
} from '../../services'
import type { Handlers } from './context'
import { discardReview, stageReview, takeReview } from './staged-reviews'

export const handlers: Handlers<'install'> = {
  'install.review': ({ subject }, context) => stageReview(subject, context),
  async 'install.commit'({ ticket, ...decision }, { task }) {
    const review = takeReview(ticket)
    const plugins = await review.commit({ approved: true, ...decision }, task)
    return { plugins, verdict: review.verdict }
  },
  'install.discard': ({ ticket }) => discardReview(ticket),
  'install.packages': async ({ id }, { home, task }) =>
    void (await (await import('../../services/install/install-deps')).installDeps(home, id, task)),
  'install.checkUpdates': async (_, { home, task }) => void (await checkUpdates(home, undefined, task)),
  async 'install.checkUpdatesDaily'(_, { home, task }) {
    if (isCheckDue(home)) await checkUpdates(home, undefined, task)
  },
  'install.knownUpdates': (_, { home }) => knownUpdates(home),
  'install.versions': ({ id }, { home }) => listVersions(home, id),
  'install.setPinned': async ({ id, pinned }, { home }) => void (await setPinned(home, id, pinned)),
  'install.rollBack': ({ id }, { home }) => rollbackPlugin(home, id),
  'install.remove': ({ id, purge }, { home }) => uninstallPlugin(home, id, { purge }),
  'install.removed': (_, { home }) => listRemoved(home),
  'install.forgetRemoved': ({ key }, { home }) => forgetRemoved(home, key),
  'install.automation': ({ id }, { home }) => viewAutomation(home, id),
  'install.setAutomation': async ({ id, on, root }, { home }) =>
    void (await setAutomation(home, id, on, root)),
  'install.undoRemove': async ({ id }, { home }) => void (await undoUninstall(home, id)),
}
