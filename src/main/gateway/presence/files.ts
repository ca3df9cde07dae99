import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import * as z from 'zod/mini'
import type { GatewayView, LastCall, ServerAction } from '../../../shared/views/gateway'
import { ifExists } from '../../base'
import { anyObject, storedFile, surveyScratch, type Home } from '../../store'

// A gateway holds a scratch folder, whose lock shows that it lives, and takes orders as files in there.

/** Without a server it is a restart of the whole gateway. */
export interface Order {
  server?: { id: string; action: ServerAction }
}

/** Changes in here mean that a gateway's status has changed. */
export const gatewaysFolder = (home: Home): string => join(home.dir, 'gateways')
export const inboxesFolder = (home: Home): string => join(gatewaysFolder(home), 'inboxes')

export const statusFile = storedFile<[home: Home, gatewayId: string], GatewayView>({
  path: (home, id) => join(gatewaysFolder(home), `${id}.status.json`),
  version: 1,
  cache: true,
  schema: z.object({
    id: z.string(),
    pid: z.number(),
    transport: z.enum(['stdio', 'http']),
    startedAt: z.string(),
    servers: z.array(anyObject<GatewayView['servers'][number]>()),
  }),
})

export const lastCallFile = storedFile<[home: Home, agentFileName: string], LastCall>({
  path: (home, name) => join(gatewaysFolder(home), `${name}.call.json`),
  version: 1,
  cache: true,
  schema: z.object({ agent: z.string(), tool: z.string(), at: z.string() }),
})

export const orderFile = storedFile<[home: Home, gatewayId: string, name: string], Order>({
  path: (home, id, name) => join(inboxesFolder(home), id, `${name}.json`),
  version: 1,
  cache: true,
  schema: z.object({ server: z.optional(z.object({ id: z.string(), action: z.enum(['stop', 'restart']) })) }),
})

/** The names of the folder's files that have this ending, without it. */
export function namesEndingIn(folder: string, ending: string): string[] {
  const names = ifExists(() => readdirSync(folder)) ?? []
  return names.filter((name) => name.endsWith(ending)).map((name) => basename(name, ending))
}

/** Oldest first. What killed gateways left behind is cleared away. */
export function readGateways(home: Home): GatewayView[] {
  const known = namesEndingIn(gatewaysFolder(home), '.status.json')
  const { live } = surveyScratch(inboxesFolder(home), { sweep: true })
  const liveIds = live.map((folder) => basename(folder))
  for (const id of known) if (!liveIds.includes(id)) statusFile(home, id).remove()
  return liveIds
    .flatMap((id) => statusFile(home, id).readIfWhole() ?? [])
    .sort((a, b) => a.startedAt.localeCompare(b.startedAt))
}

export function readLastCalls(home: Home): LastCall[] {
  return namesEndingIn(gatewaysFolder(home), '.call.json').flatMap(
    (name) => lastCallFile(home, name).readIfWhole() ?? [],
  )
}
