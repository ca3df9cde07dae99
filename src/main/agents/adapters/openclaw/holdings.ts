import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { JsonObject } from '../../../base'
import { textsOf } from '../../../bundles'
import type { Agent } from '../../adapter'
import { isFolder } from '../../folders'
import type { Holdings } from '../../import/model'
import { foldersIn, objectAt } from '../../import/their-files'
import { expandHome, thisMachine } from '../../machine'

export function openClawHoldings({ folder, configFile: file, syntax }: Agent, config: JsonObject): Holdings {
  const settings = objectAt(config, 'plugins')
  const linked = textsOf(objectAt(settings, 'load').paths).map((path) => expandHome(thisMachine(), path))
  const allowed = textsOf(settings.allow)
  const isEnabled = (name: string): boolean =>
    settings.enabled !== false &&
    objectAt(settings, 'entries', name).enabled !== false &&
    !textsOf(settings.deny).includes(name) &&
    (allowed.length === 0 || allowed.includes(name))

  const plugins = [...foldersIn(join(folder, 'extensions')), ...linked.filter(isFolder)]
    // A native plugin is code for OpenClaw itself, and stays there.
    .filter((path) => !existsSync(join(path, 'openclaw.plugin.json')))
    .map((path) => ({
      name: basename(path),
      folder: path,
      enabled: isEnabled(basename(path)),
      switchOff: { file, syntax, path: ['plugins', 'entries', basename(path), 'enabled'], value: false },
    }))
  return { plugins, marketplaces: [], tools: objectAt(config, 'tools') }
}
