import type { SavedServer } from '../../../shared/views/servers'
import { didYouMean, isObject, own, PlugboardError, type JsonObject } from '../../base'
import { inUsualSpelling, readMcpEntry, type McpServer } from '../../bundles'
import { deleteSecrets, isOwnedBy, serverOwner } from '../../secrets'
import { readSetup, switchesOff, type Effective } from '../../settings'
import { editConfig, type ConfigEdit, type Home } from '../../store'
import { refuseMask } from '../refuse-mask'
import { findServer, matchServer } from './find-server'
import { viewServers } from './list'

/** Adds or replaces one of the user's own servers. Its placeholders are stored as they were written. */
export async function setServer(home: Home, typedName: string, entry: unknown): Promise<SavedServer> {
  const name = typedName.trim()
  if (!name) throw new PlugboardError('usage', 'A server needs a name.')
  if (name === '__proto__') throw new PlugboardError('usage', `A server cannot be called ${name}.`)
  if (!isObject(entry) || 'mcpServers' in entry) {
    throw new PlugboardError('invalid-input', 'A server entry is a JSON object with `command` or `url`.', {
      hint: 'From a snippet with `mcpServers`, take only what follows the name of the server.',
    })
  }
  const enabled = !switchesOff(entry)
  const onlySwitches = isSwitch(entry) && typeof (entry.enabled ?? entry.disabled) === 'boolean'
  if (!onlySwitches) readMcpEntry(name, refuseMask(inUsualSpelling(entry), name))
  await editConfig(home, ({ mcp }) =>
    onlySwitches
      ? switchEdits(findServer(readSetup(home), name), name, enabled, mcp?.servers)
      : [[['mcp', 'servers', name], inUsualSpelling(entry)]],
  )

  const setup = readSetup(home)
  const server = findServer(setup, name)
  if (onlySwitches && enabled && !server.enabled) {
    throw new PlugboardError('switched-off', `${server.id} is switched off elsewhere, and stays off.`, {
      hint: server.plugin
        ? `See \`plugboard plugins inspect ${server.plugin.id}\`.`
        : 'See `plugboard config get`.',
    })
  }
  const replaces = server.layer === 'bundle' ? [] : server.standsFor
  return { ...(await viewServers(setup, [server]))[0]!, replaces }
}

function isSwitch(entry: JsonObject): boolean {
  return /^(enabled|disabled|disabled,enabled)$/.test(Object.keys(entry).sort().join())
}

/** Keeps the definition that it switches, and lifts a switch under any of the server's names. */
function switchEdits(
  { id, spec, standsFor }: Effective<McpServer>,
  typed: string,
  enabled: boolean,
  entries: Record<string, JsonObject> = {},
): ConfigEdit[] {
  const names = [id, spec.name, ...standsFor]
  const key = names.includes(typed) && !own(entries, id) ? typed : id
  if (!enabled) return [[['mcp', 'servers', key, 'enabled'], false]]
  return Object.entries(entries)
    .filter(([key, entry]) => names.includes(key) && switchesOff(entry))
    .flatMap(([key, entry]) =>
      isSwitch(entry)
        ? [[key]]
        : ['enabled', 'disabled'].filter((field) => field in entry).map((field) => [key, field]),
    )
    .map((path) => [['mcp', 'servers', ...path], undefined])
}

/** Its stored values and its sign-in go with it. */
export async function unsetServer(home: Home, name: string): Promise<void> {
  await editConfig(home, ({ mcp }) => {
    if (own(mcp?.servers, name)) return [[['mcp', 'servers', name], undefined]]
    const plugin = matchServer(readSetup(home).mcpServers, name)?.plugin
    throw new PlugboardError('unknown-server', `Your config has no MCP server called "${name}".`, {
      hint: plugin
        ? `It comes with ${plugin.id}. Switch it off with \`plugboard mcp set ${name} '{"enabled": false}'\`.`
        : didYouMean(name, Object.keys(mcp?.servers ?? {})),
    })
  })
  await deleteSecrets(home, (secret) => isOwnedBy(serverOwner(name), secret))
}
