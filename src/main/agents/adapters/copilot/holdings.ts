import { homedir } from 'node:os'
import { join } from 'node:path'
import { own } from '../../../base'
import { listOf, textOf, textsOf } from '../../../bundles'
import type { Agent } from '../../adapter'
import { isFolder } from '../../folders'
import type { Holdings, TheirPlugin } from '../../import/model'
import {
  jsonSetting,
  marketplaceOf,
  objectAt,
  readJsonObject,
  splitPluginKey,
} from '../../import/their-files'
import type { Setting } from '../../plugin-format'

const settingsFile = ({ folder }: Agent): string => join(folder, 'settings.json')

/** A plugin of a local marketplace is read in place, so only the settings know of it. */
export function copilotHoldings(agent: Agent): Holdings {
  const settings = readJsonObject(settingsFile(agent))
  const switches = objectAt(settings, 'enabledPlugins')
  const records = new Map(
    listOf(readJsonObject(join(agent.folder, 'config.json')).installedPlugins).flatMap((written) => {
      const record = objectAt(written)
      const key = textsOf([record.name, record.marketplace]).join('@')
      return textOf(record.name) ? [[key, record] as const] : []
    }),
  )
  const plugins = [...new Set([...records.keys(), ...Object.keys(switches)])].map((key): TheirPlugin => {
    const { cache_path: folder, version, enabled } = records.get(key) ?? {}
    return {
      ...splitPluginKey(key),
      folder: textOf(folder),
      version: textOf(version),
      enabled: (own(switches, key) ?? enabled) !== false,
      switchOff: key.includes('@')
        ? jsonSetting(settingsFile(agent), ['enabledPlugins', key], { value: false })
        : undefined,
    }
  })
  return {
    plugins,
    marketplaces: Object.entries(objectAt(settings, 'extraKnownMarketplaces')).map(([name, record]) => ({
      ...marketplaceOf(name, record),
      copy: cloneOf(agent, record),
    })),
    blocksServer: (name) => textsOf(settings.disabledMcpServers).includes(name),
  }
}

function cloneOf({ folder }: Agent, record: unknown): string | undefined {
  const { repo, url } = objectAt(record, 'source')
  const name = textOf(repo ?? url)?.replace(/[^A-Za-z0-9-]/g, '-')
  const caches = [join(folder, '.cache'), process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache')]
  return name && caches.map((cache) => join(cache, 'copilot/marketplaces', name)).find(isFolder)
}

export function copilotServerSwitch(agent: Agent, name: string): Setting {
  return jsonSetting(settingsFile(agent), ['disabledMcpServers'], { item: name })
}
