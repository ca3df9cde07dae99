import { basename } from 'node:path'
import { isObject, type JsonObject } from '../../base'
import { slugOf, textsOf } from '../../bundles'
import type { Agent } from '../adapter'
import type { Inventory } from './model'
import { serverIdentity } from './overlap'
import { mapStrings, objectAt } from './their-files'

/** The agent's own servers, in the words of Plugboard's config. */
export function serversOf(
  agent: Agent,
  config: JsonObject,
): Pick<Inventory, 'servers' | 'serverProjects' | 'serverNames'> {
  const serversIn = (table: unknown): [string, JsonObject][] =>
    Object.entries(objectAt(table, ...agent.serversAt)).flatMap(([name, entry]) =>
      isObject(entry) && !startsGateway(entry)
        ? [[name, translate(withTimeLimit(agent, agent.readServer?.(entry) ?? entry))]]
        : [],
    )
  const servers = new Map(serversIn(config))
  const ids = new Map([...servers].map(([name, entry]) => [serverIdentity(entry), name]))
  const projects = new Map<string, string[]>()
  const names = new Map<string, string>()
  // `claude mcp add` adds a server to one project by default. Plugboard would serve it in all, so it arrives
  // switched off.
  // It gets the project's name added, or it would also switch off a plugin's server of the same name.
  for (const [folder, project] of Object.entries(objectAt(config, 'projects'))) {
    for (const [name, entry] of serversIn(project)) {
      if (!ids.has(serverIdentity(entry))) {
        const short = `${name}-${slugOf(basename(folder))}`
        const id = servers.has(short) ? `${name}-${slugOf(folder)}` : short
        ids.set(serverIdentity(entry), id)
        servers.set(id, { ...entry, enabled: false })
        projects.set(id, [])
        names.set(id, name)
      }
      projects.get(ids.get(serverIdentity(entry))!)?.push(folder)
    }
  }
  return {
    servers: Object.fromEntries(servers),
    serverProjects: Object.fromEntries(projects),
    serverNames: Object.fromEntries(names),
  }
}

/** A gateway behind a gateway would start itself without end. */
function startsGateway({ command, args }: JsonObject): boolean {
  const words = [...textsOf(command), ...textsOf(args)]
  return words.some((word, index) => word === 'gateway' && words[index + 1] === 'serve')
}

/** A call that had time to finish in the agent must not run into our shorter default. */
function withTimeLimit({ callTimeoutMs }: Agent, entry: JsonObject): JsonObject {
  const hasOwn = ['requestTimeoutMs', 'timeout', 'tool_timeout_sec'].some((key) => key in entry)
  return hasOwn || !callTimeoutMs ? entry : { ...entry, requestTimeoutMs: callTimeoutMs }
}

/** Respells the keys that several agents have, such as `httpUrl` and `disabled`, as Plugboard's config does. */
function translate({
  type,
  httpUrl,
  disabled,
  includeTools,
  excludeTools,
  ...entry
}: JsonObject): JsonObject {
  if (httpUrl) entry.url = httpUrl
  if (includeTools || excludeTools) entry.toolFilter = { include: includeTools, exclude: excludeTools }
  const transport = entry.transport ?? (httpUrl || type === 'http' ? 'streamable-http' : entry.url && type)
  return mapStrings({ ...entry, transport, enabled: disabled === true ? false : entry.enabled })
}
