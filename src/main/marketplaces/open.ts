import type { Task } from '../../shared/views/common'
import { appFile, describeError, didYouMean, PlugboardError } from '../base'
import type { Home } from '../store'
import { addedNames, readAdded, type Added } from './added'
import { identityOf, recogniseAddress, type Address } from './address'
import type { Marketplace } from './model'
import { isReadInPlace, readCopy, readInPlace } from './read-address'
import { readCatalogueFolder } from './read-catalogue'

export const STARTER = 'starter'

/**
 * Opens the built-in marketplace, an added one, or any source. An added one comes from its last good
 * copy, and contacts nothing; with `fresh` it is fetched first, and a failure to do so is thrown.
 */
export async function openMarketplace(
  home: Home,
  nameOrSource: string,
  task?: Task,
  { fresh = false } = {},
): Promise<Marketplace> {
  if (nameOrSource.trim().toLowerCase() === STARTER) {
    return { ...readCatalogueFolder(appFile('resources/starter'), STARTER), source: STARTER, builtIn: true }
  }
  const name = findAdded(home, nameOrSource)
  if (name) {
    if (fresh) await refreshAdded(home, name, task)
    return openAdded(home, name)
  }
  const address = requireAddress(home, nameOrSource)
  return readMarketplace(home, { address, copy: await fetchIfRemote(home, address, task) })
}

/** The name of the added marketplace that has this name or this source. */
export function findAdded(home: Home, nameOrSource: string): string | undefined {
  const names = addedNames(home)
  const byName = names.find((name) => name === nameOrSource.trim().toLowerCase())
  const address = !byName && names.length > 0 && recogniseAddress(nameOrSource)
  if (!address) return byName
  return names.find((name) => {
    const added = readAdded(home, name)
    return added && identityOf(added.address) === identityOf(address)
  })
}

export function requireAddress(home: Home, typed: string): Address {
  const address = recogniseAddress(typed)
  if (address) return address
  throw new PlugboardError('not-found', `"${typed}" is no added marketplace, and no file or folder here.`, {
    hint:
      didYouMean(typed, [STARTER, ...addedNames(home)]) ??
      'A marketplace is a folder, a catalogue file, owner/repo, a git URL or the URL of a marketplace.json.',
  })
}

export async function fetchIfRemote(home: Home, address: Address, task?: Task): Promise<Added['copy']> {
  return isReadInPlace(address) ? undefined : (await import('./copies')).fetchCopy(home, address, task)
}

export function readMarketplace(home: Home, { address, copy, refreshError }: Added): Marketplace {
  const catalogue = copy ? readCopy(home, address, copy) : readInPlace(address)
  const { commit, fetchedAt } = copy ?? {}
  return { ...catalogue, source: address.text, builtIn: false, commit, fetchedAt, refreshError }
}

/** It keeps the name under which it was added, since the ids of installed plugins hold that name. */
function openAdded(home: Home, name: string): Marketplace {
  const added = requireAdded(home, name)
  try {
    return { ...readMarketplace(home, added), name }
  } catch (cause) {
    const { code, message } = describeError(cause)
    const action = added.copy ? 'refresh' : 'remove'
    throw new PlugboardError(code, `The marketplace "${name}" cannot be read. ${message}`, {
      hint: `Put that right, or run \`plugboard plugins marketplace ${action} ${name}\`.`,
      cause,
    })
  }
}

/** The old copy stays until a new one has been fetched and read. */
async function refreshAdded(home: Home, name: string, task?: Task): Promise<void> {
  const { address } = requireAdded(home, name)
  if (isReadInPlace(address)) return
  const { changeAdded, fetchCopy } = await import('./copies')
  // It may have been removed, or added from elsewhere, during the fetch.
  const note = (changes: Partial<Added>): Promise<void> =>
    changeAdded(home, name, (now) => (now?.address.text === address.text ? { ...now, ...changes } : now))
  try {
    await note({ copy: await fetchCopy(home, address, task), refreshError: undefined })
  } catch (error) {
    if (!task?.signal?.aborted) await note({ refreshError: describeError(error).message })
    throw error
  }
}

function requireAdded(home: Home, name: string): Added {
  const added = readAdded(home, name)
  if (added) return added
  throw new PlugboardError('damaged-store', `The record of the marketplace "${name}" is damaged.`, {
    hint: 'Add the marketplace again, or remove it.',
  })
}
