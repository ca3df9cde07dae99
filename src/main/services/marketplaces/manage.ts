import type { Task } from '../../../shared/views/common'
import type { MarketplaceView } from '../../../shared/views/marketplace'
import { describeError, didYouMean, PlugboardError } from '../../base'
import { slugOf } from '../../bundles'
import {
  addedNames,
  changeAdded,
  fetchIfRemote,
  findAdded,
  identityOf,
  openMarketplace,
  readAdded,
  readMarketplace,
  requireAddress,
  STARTER,
} from '../../marketplaces'
import type { Home } from '../../store'
import { viewKnown } from './list'
import { marketplaceView } from './view'

/** Remembers a source under its own name, or under `name`. Adding it again refreshes it. */
export async function addMarketplace(
  home: Home,
  source: string,
  options: { name?: string } = {},
  task?: Task,
): Promise<MarketplaceView> {
  const address = requireAddress(home, source)
  const added = { address, copy: await fetchIfRemote(home, address, task) }
  const marketplace = readMarketplace(home, added)
  const name = options.name ? slugOf(options.name) : (findAdded(home, address.text) ?? marketplace.name)
  const taken = (by: string): PlugboardError =>
    new PlugboardError('namesake', `The name "${name}" is taken by ${by}.`, {
      hint: 'Add this one under another name with --name.',
    })

  if (name === STARTER) throw taken('the built-in marketplace')
  await changeAdded(home, name, (other) => {
    if (other && identityOf(other.address) !== identityOf(address))
      throw taken(`the marketplace at ${other.address.text}`)
    return added
  })
  return marketplaceView({ ...marketplace, name })
}

/** Plugins that were installed from it stay, and go on working. */
export async function removeMarketplace(home: Home, nameOrSource: string): Promise<{ name: string }> {
  const name = requireAddedName(home, nameOrSource)
  await changeAdded(home, name, () => undefined)
  return { name }
}

/** Fetches the named marketplaces again, or all. One that fails keeps its copy and has a `refreshError`. */
export async function refreshMarketplaces(
  home: Home,
  names: string[] = [],
  task?: Task,
): Promise<MarketplaceView[]> {
  const wanted = names.length > 0 ? names.map((name) => requireAddedName(home, name)) : addedNames(home)
  return Promise.all(
    [...new Set(wanted)].map(async (name) => {
      try {
        return marketplaceView(await openMarketplace(home, name, task, { fresh: true }))
      } catch (error) {
        task?.signal?.throwIfAborted()
        return { ...(await viewKnown(home, name)), refreshError: describeError(error).message }
      }
    }),
  )
}

function requireAddedName(home: Home, typed: string): string {
  if (typed.trim().toLowerCase() === STARTER) {
    throw new PlugboardError('built-in', `"${STARTER}" is built in, and changes only with Plugboard itself.`)
  }
  // A folder that is gone is no longer recognised as a source.
  const name =
    findAdded(home, typed) ?? addedNames(home).find((added) => readAdded(home, added)?.address.text === typed)
  if (name) return name
  throw new PlugboardError('not-found', `No added marketplace is called "${typed}".`, {
    hint: didYouMean(typed, addedNames(home)) ?? 'See `plugboard plugins marketplace list`.',
  })
}
