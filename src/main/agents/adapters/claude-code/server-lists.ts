import { isDeepStrictEqual } from 'node:util'
import { globMatcher, type JsonObject } from '../../../base'
import { listOf, textOf, textsOf } from '../../../bundles'
import type { ServerAddress } from '../../import/model'
import { objectAt } from '../../import/their-files'

/** Whether `deniedMcpServers` or `allowedMcpServers` keeps a server off. Their rules go by name, command line or URL. */
export function isKeptOff(
  settings: JsonObject,
  name: string,
  { command, args, url }: ServerAddress,
): boolean {
  const rulesIn = (list: unknown): JsonObject[] => listOf(list).map((rule) => objectAt(rule))
  const byName = ({ serverName }: JsonObject): boolean => serverName === name
  const byAddress = ({ serverCommand, serverUrl }: JsonObject): boolean =>
    url
      ? matchesUrl(textOf(serverUrl), textOf(url))
      : isDeepStrictEqual(serverCommand, [command, ...textsOf(args)])
  if (rulesIn(settings.deniedMcpServers).some((rule) => byName(rule) || byAddress(rule))) return true
  if (!Array.isArray(settings.allowedMcpServers)) return false
  // Once the list has a rule on addresses of this kind, a name no longer admits a server.
  const allowed = rulesIn(settings.allowedMcpServers)
  return !allowed.some(allowed.some((rule) => rule[url ? 'serverUrl' : 'serverCommand']) ? byAddress : byName)
}

/** A pattern without a path takes any, and letter case counts in the path alone. */
function matchesUrl(pattern?: string, url?: string): boolean {
  if (!pattern || !url) return false
  const split = (text: string): string[] => /^((?:[^/]*\/\/)?[^/?]*)(.*)$/s.exec(text)!.slice(1)
  const [[wantedOrigin = '', wantedPath], [origin = '', path]] = [split(pattern), split(url)]
  return (
    globMatcher(wantedOrigin.toLowerCase())(origin.toLowerCase()) &&
    globMatcher(wantedPath || '*')(path || '/')
  )
}
