import { useMemo } from 'react'
import type { KnownUpdates } from '../../../shared/views/versions'
import { useQuery } from '../../bridge/use-query'

const NOTHING_KNOWN: KnownUpdates = { available: [], unchecked: [] }

export function useKnownUpdates(): KnownUpdates {
  return useQuery('install.knownUpdates').data ?? NOTHING_KNOWN
}

/** The ids of the plugins that the checks so far have found an update for. */
export function useUpdatable(): Set<string> {
  const { available } = useKnownUpdates()
  return useMemo(() => new Set(available.map(({ id }) => id)), [available])
}
