import type { Diagnostic } from '../../shared/components'
import { toDiagnostic, type JsonObject } from '../base'
import { expand } from '../bundles'
import { amended, isAmendment } from './amend-server'
import type { Effective } from './model'

export interface ServerLayer {
  layer: 'user' | 'workspace'
  file: string
  entries: Record<string, JsonObject> | undefined
}

export const switchesOff = (entry: JsonObject): boolean => entry.enabled === false || entry.disabled === true

/** Lays the user's and the workspace's entries over the bundles' servers, by name or by id. */
export function overrideServers<Spec extends { name: string; disabled?: boolean }>(
  fromBundles: Effective<Spec>[],
  layers: ServerLayer[],
  readEntry: (name: string, entry: JsonObject) => Spec,
  diagnostics: Diagnostic[],
): Effective<Spec>[] {
  const servers = [...fromBundles]
  for (const { layer, file, entries = {} } of layers) {
    for (const [key, entry] of Object.entries(entries)) {
      const namesakes = servers.filter(({ id, standsFor, spec }) =>
        [spec.name, id, ...standsFor].includes(key),
      )
      const onlySwitches = Object.keys(entry).length === 1 && ('enabled' in entry || 'disabled' in entry)
      if (switchesOff(entry)) for (const server of namesakes) server.enabled = false
      if (onlySwitches) continue

      try {
        // Only one, so that a plugin installed later cannot get a header or variable by taking the name.
        const first = namesakes.find((server) => server.layer !== 'bundle') ?? namesakes[0]
        if (first && isAmendment(entry)) {
          Object.assign(first, { spec: amended(first.spec, entry, readEntry), amendedBy: layer })
          continue
        }
        const replaced = namesakes.find(({ enabled }) => enabled) ?? namesakes[0]
        const server = replacement(key, readEntry(replaced?.spec.name ?? key, entry), layer, replaced)
        server.enabled &&= !server.spec.disabled
        for (const namesake of namesakes) namesake.enabled = false
        if (replaced) servers[servers.indexOf(replaced)] = server
        else servers.push(server)
      } catch (error) {
        diagnostics.push(toDiagnostic(error, file))
      }
    }
  }
  return servers
}

function replacement<Spec>(
  id: string,
  spec: Spec,
  layer: ServerLayer['layer'],
  replaced?: Effective<Spec>,
): Effective<Spec> {
  const standsFor = replaced ? [replaced.id, ...replaced.standsFor].filter((other) => other !== id) : []
  // A mere namesake must not run in the bundle's folder, where the bundle would choose its script.
  if (replaced && refersToBundle(spec))
    return { ...replaced, id, standsFor, spec, layer, amendedBy: undefined }
  return { id, standsFor, spec, layer, owners: [], enabled: true, approved: true }
}

function refersToBundle(spec: unknown): boolean {
  let refers = false
  expand(JSON.stringify(spec), (placeholder) => {
    refers ||=
      (placeholder.kind === 'option' && !placeholder.isInput) ||
      (placeholder.kind === 'place' && ['root', 'data'].includes(placeholder.place))
    return undefined
  })
  return refers
}
