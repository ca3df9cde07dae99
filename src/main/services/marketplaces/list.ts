import type { Task } from '../../../shared/views/common'
import type { MarketplaceView } from '../../../shared/views/marketplace'
import { redactText, toDiagnostic } from '../../base'
import { addedNames, readAdded, STARTER } from '../../marketplaces'
import type { Home } from '../../store'
import { viewMarketplace, type ViewOptions } from './view'

/** The built-in marketplace and the added ones, from their last good copies. Contacts nothing. */
export async function listMarketplaces(
  home: Home,
  options: ViewOptions = {},
  task?: Task,
): Promise<MarketplaceView[]> {
  const views: MarketplaceView[] = []
  for (const name of [STARTER, ...addedNames(home)]) views.push(await viewKnown(home, name, options, task))
  return views
}

/** One that cannot be read is shown empty, with the cause. */
export async function viewKnown(
  home: Home,
  name: string,
  options?: ViewOptions,
  task?: Task,
): Promise<MarketplaceView> {
  try {
    return await viewMarketplace(home, name, options, task)
  } catch (error) {
    task?.signal?.throwIfAborted()
    const { address, refreshError } = readAdded(home, name) ?? {}
    const source = redactText(address?.text ?? name)
    return {
      name,
      source,
      builtIn: name === STARTER,
      refreshError,
      plugins: [],
      diagnostics: [toDiagnostic(error)],
    }
  }
}
