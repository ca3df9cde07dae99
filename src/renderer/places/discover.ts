import { create } from 'zustand'
import { navigate } from './navigation'

/** An empty value lets everything through. */
export interface CatalogueFilters {
  search: string
  marketplace: string
  category: string
  format: string
  onlyRunning: boolean
}

interface DiscoverState extends CatalogueFilters {
  selectedId?: string
  /** Ids of the entries that are ticked, to install at once. */
  picked: string[]
  /** Present while the list of marketplaces is open. */
  managing?: { source: string }
}

export const ANY_CONTENTS = { format: '', onlyRunning: false }

export const NO_FILTERS: CatalogueFilters = { search: '', marketplace: '', category: '', ...ANY_CONTENTS }

export const useDiscover = create<DiscoverState>(() => ({ ...NO_FILTERS, picked: [] }))

/** The best match is selected anew: the list would otherwise scroll to wherever the old selection now ranks. */
export function setFilters(filters: Partial<CatalogueFilters>): void {
  useDiscover.setState({ ...filters, selectedId: undefined })
}

export function searchCatalogue(search: string): void {
  setFilters({ ...NO_FILTERS, search })
  navigate('discover')
}

export function openMarketplaces(source = ''): void {
  useDiscover.setState({ managing: { source } })
  navigate('discover')
}

export function pickEntry(id: string, isPicked: boolean): void {
  useDiscover.setState(({ picked }) => ({
    picked: isPicked ? [...picked, id] : picked.filter((other) => other !== id),
  }))
}
