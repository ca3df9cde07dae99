import { own, parseJson, PlugboardError, redactConfig, type JsonObject } from '../../base'
import { readConfig, type Home } from '../../store'
import { unmask } from '../refuse-mask'
import { setServer } from './edit'

/** The entry of one of the user's own servers, redacted. */
export function showServerEntry(home: Home, name: string): JsonObject {
  return redactConfig(storedEntry(home, name))
}

/** Takes what `showServerEntry` gave, edited. A hidden value that was left as it is stays what it was. */
export async function changeServer(home: Home, name: string, json: string): Promise<void> {
  const stored = storedEntry(home, name)
  await setServer(home, name, unmask(parseJson(json, 'The text'), redactConfig(stored), stored, name))
}

function storedEntry(home: Home, name: string): JsonObject {
  const entry = own(readConfig(home).mcp?.servers, name)
  if (entry) return entry
  throw new PlugboardError('unknown-server', `Your config has no \`mcp.servers\` entry called "${name}".`)
}
