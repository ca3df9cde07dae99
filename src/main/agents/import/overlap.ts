import type { JsonObject } from '../../base'
import { pluginId, readMcpEntry, type RemoteServer, type StdioServer } from '../../bundles'
import { bareName, type InstallRecord } from '../../store'
import type { TheirPlugin } from './model'

/** Entries that start or reach the same thing with the same values are one server, in any dialect. */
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

/** Namesakes are one plugin unless they come from two different marketplaces. */
export function samePluginAs({ name, marketplace, folder }: TheirPlugin): (ours: InstallRecord) => boolean {
  const [theirId, theirName] = [pluginId(name, marketplace), pluginId(name)]
  return ({ id, origin: { source } }) =>
    id === theirId ||
    id === theirName ||
    (!marketplace && bareName(id) === theirName) ||
    (source.kind === 'folder' && source.path === folder)
}
