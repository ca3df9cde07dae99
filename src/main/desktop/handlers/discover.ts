import { PlugboardError } from '../../base'
import {
  addMarketplace,
  inspectPlugins,
  listMarketplaces,
  readEntryLogo,
  refreshMarketplaces,
  removeMarketplace,
  WELL_KNOWN_MARKETPLACES,
} from '../../services'
import type { Handlers } from './context'
import { shown } from './shown-roots'

export const handlers: Handlers<'discover'> = {
  'discover.marketplaces': (options, { home, task }) => listMarketplaces(home, options, task),
  'discover.wellKnown': () => WELL_KNOWN_MARKETPLACES,
  'discover.logo': ({ marketplace, name }, { home }) => readEntryLogo(home, marketplace, name),
  'discover.preview': async ({ marketplace, name }, { home, task }) =>
    shown((await inspectPlugins(home, [name], { marketplace }, task))[0]!),
  'discover.add': async ({ source, name }, { home, task }) =>
    (await addMarketplace(home, source, { name }, task)).name,
  'discover.remove': async ({ name }, { home }) => void (await removeMarketplace(home, name)),
  async 'discover.refresh'({ name }, { home, task }) {
    const [view] = await refreshMarketplaces(home, [name], task)
    if (view?.refreshError) throw new PlugboardError('refresh-failed', view.refreshError)
  },
}
