import type { JsonObject } from '../../base'
import { pluginId, readMcpEntry, type RemoteServer, type StdioServer } from '../../bundles'
import { bareName, type InstallRecord } from '../../store'
import type { TheirPlugin } from './model'

/**
 * A key that is equal for entries that start or reach the same thing with the same values, however each agent
 * spells them.
 */
export function serverIdentity(entry: JsonObject): string {
  try {
    const server: Partial<Omit<StdioServer, 'transport'> & Omit<RemoteServer, 'transport'>> = readMcpEntry(
      '',
      entry,
    )
    const { command, args, cwd, forwardEnv, url, oauth, env, headers } = server
    return JSON.stringify([
      command,
      args,
      cwd,
      forwardEnv,
      url,
      oauth,
      Object.entries(env ?? headers ?? {}).sort(),
    ])
  } catch {
    return JSON.stringify(entry)
  }
}

/**
 * A test for whether an installed plugin is the agent's one. Namesakes are, unless they come from different
 * marketplaces.
 */
export function samePluginAs({ name, marketplace, folder }: TheirPlugin): (ours: InstallRecord) => boolean {
  const [theirId, theirName] = [pluginId(name, marketplace), pluginId(name)]
  return ({ id, origin: { source } }) =>
    id === theirId ||
    id === theirName ||
    (!marketplace && bareName(id) === theirName) ||
    (source.kind === 'folder' && source.path === folder)
}
