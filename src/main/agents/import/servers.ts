import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { splitCommandLine } from '../../../shared/command-line'
import { isObject, type JsonObject } from '../../base/json'
import { slugOf } from '../../bundles/identity'
import { textsOf } from '../../bundles/values'
import type { Agent } from '../registry'
import { serverIdentity } from './overlap'
import { objectAt } from './their-files'

/** The agent's own servers, in the words of Plugboard's config. */
export function serversOf(agent: Agent, config: JsonObject): Record<string, JsonObject> {
  const serversIn = (table: unknown): [string, JsonObject][] =>
    Object.entries(objectAt(table, ...agent.serversAt)).flatMap(([name, entry]) =>
      isObject(entry) && !startsGateway(entry) ? [[name, translate(agent, entry)]] : [],
    )
  const servers = new Map(serversIn(config))
  const known = new Set([...servers.values()].map(serverIdentity))
  // `claude mcp add` adds to one project unless told otherwise, and Plugboard would serve it in all.
  // Under its plain name, an entry that is off would also switch off a plugin's server of that name.
  for (const [folder, project] of Object.entries(objectAt(config, 'projects'))) {
    for (const [name, entry] of serversIn(project)) {
      if (known.has(serverIdentity(entry))) continue
      known.add(serverIdentity(entry))
      const id = `${name}-${slugOf(basename(folder))}`
      servers.set(servers.has(id) ? `${name}-${slugOf(folder)}` : id, { ...entry, enabled: false })
    }
  }
  return Object.fromEntries(servers)
}

/** A gateway behind a gateway would start itself without end. */
function startsGateway({ args }: JsonObject): boolean {
  const words = textsOf(args)
  return words.some((word, index) => word === 'gateway' && words[index + 1] === 'serve')
}

function translate(
  { id }: Agent,
  { type, httpUrl, disabled, includeTools, excludeTools, ...entry }: JsonObject,
): JsonObject {
  if (id === 'cursor' && textsOf(entry.args).length === 0) Object.assign(entry, splitCommand(entry.command))
  if (httpUrl) entry.url = httpUrl
  if (includeTools || excludeTools) entry.toolFilter = { include: includeTools, exclude: excludeTools }
  const isStreamable = httpUrl || type === 'http' || (id === 'codex' && entry.url)
  const transport = entry.transport ?? (isStreamable ? 'streamable-http' : entry.url && type)
  const translated = { ...entry, transport, enabled: disabled === true ? false : entry.enabled }
  const respelled = (_: string, value: unknown): unknown => {
    if (typeof value === 'bigint') return Number(value)
    return typeof value === 'string' ? (VARIABLE_SPELLINGS[id]?.(value) ?? value) : value
  }
  return JSON.parse(JSON.stringify(translated, respelled)) as JsonObject
}

/** Cursor takes a whole command line as the command. */
function splitCommand(line: unknown): JsonObject {
  if (typeof line !== 'string' || existsSync(line)) return {}
  const [command, ...args] = splitCommandLine(line)
  return args.length > 0 ? { command, args } : {}
}

const VARIABLE_SPELLINGS: Partial<Record<Agent['id'], (text: string) => string>> = {
  gemini: (text) => text.replace(/\$([A-Z_][A-Z0-9_]*)\b/g, '$${$1}'),
  // VS Code keeps the answers to its prompts in its own secret store, so they become variables to set.
  vscode: (text) =>
    text.replace(/\$\{input:([^}]+)\}/g, (_, key: string) => `\${${key.toUpperCase().replace(/\W/g, '_')}}`),
}
