// Claude Code and Copilot CLI read a marketplace on the disk in place, and take the same two keys for it.
import { join, sep } from 'node:path'
import { OUR_NAME } from '../adapter'
import type { Files, Place, PreparedPlugin, RegisteredPlugin, Setting } from '../plugin-format'
import { asJson } from './text'

export const pluginKey = (name: string): string => `${name}@${OUR_NAME}`

export const pluginsFolder = ({ room }: Place): string => `${room}${sep}plugins`

export const marketplaceRoot = (place: Place, name: string): string => pluginsFolder(place) + sep + name

export function manifestOf({ namespace, description }: PreparedPlugin, more = {}): string {
  return asJson({ name: namespace, description, ...more })
}

export function marketplaceCatalogue(
  { room }: Place,
  plugins: RegisteredPlugin[],
): { folder: string; files: Files } {
  const entries = plugins.map(({ name }) => ({ name, source: `./plugins/${name}` }))
  const catalogue = { name: OUR_NAME, owner: { name: 'Plugboard' }, plugins: entries }
  return { folder: join(room, '.claude-plugin'), files: { 'marketplace.json': asJson(catalogue) } }
}

/** `localFiles` gives the files of one project that overrule the user's. */
export function marketplaceSettings(
  { folder, room }: Place,
  plugins: RegisteredPlugin[],
  localFiles: (project: RegisteredPlugin['exceptions'][number]) => string[],
): Setting[] {
  const file = join(folder, 'settings.json')
  const source = { source: 'directory', path: room }
  const settings: Setting[] = [
    { file, syntax: 'json', path: ['extraKnownMarketplaces', OUR_NAME], value: { source } },
  ]
  for (const { name, everywhere, exceptions } of plugins) {
    const path = ['enabledPlugins', pluginKey(name)]
    settings.push({ file, syntax: 'json', path, value: everywhere })
    for (const project of exceptions)
      for (const local of localFiles(project))
        settings.push({ file: local, syntax: 'json', path, value: !everywhere, project })
  }
  return settings
}
