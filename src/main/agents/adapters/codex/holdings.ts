import { basename, join } from 'node:path'
import type { JsonObject } from '../../../base/json'
import { textOf } from '../../../bundles/values'
import { OUR_NAME, type Agent } from '../../adapter'
import type { Holdings } from '../../import/model'
import { newestFolderIn, objectAt, splitPluginKey } from '../../import/their-files'

export function codexHoldings({ folder }: Agent, config: JsonObject): Holdings {
  const plugins = Object.entries(objectAt(config, 'plugins')).flatMap(([key, entry]) => {
    const { name, marketplace } = splitPluginKey(key)
    if (marketplace === OUR_NAME) return []
    const copy = marketplace && newestFolderIn(join(folder, 'plugins/cache', marketplace, name))
    const version = copy && basename(copy) !== 'local' ? basename(copy) : undefined
    return {
      name,
      marketplace,
      folder: copy,
      isAltered: true,
      version,
      enabled: objectAt(entry).enabled !== false,
    }
  })
  const marketplaces = Object.entries(objectAt(config, 'marketplaces')).map(([name, entry]) => {
    const { source, source_type: kind, ref } = objectAt(entry)
    const place = textOf(source)
    return {
      name,
      source: place && textOf(ref) ? `${place}#${textOf(ref)}` : place,
      copy: kind === 'local' ? place : join(folder, '.tmp/marketplaces', name),
    }
  })
  return { plugins, marketplaces }
}
