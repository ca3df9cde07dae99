import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { own, type JsonObject } from '../../../base/json'
import { textOf } from '../../../bundles/values'
import type { Agent } from '../../adapter'
import type { Holdings, TheirMarketplace, TheirPlugin } from '../../import/model'
import { foldersIn, objectAt, readJsonObject, splitPluginKey } from '../../import/their-files'

/** Sensitive options lie in `.credentials.json`, which is never opened: the user is asked for them again. */
export function claudeCodeHoldings({ folder }: Agent): Holdings {
  const store = process.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(folder, 'plugins')
  const settings = readJsonObject(join(folder, 'settings.json'))
  const installed = objectAt(readJsonObject(join(store, 'installed_plugins.json')), 'plugins')
  const known = {
    ...objectAt(settings, 'extraKnownMarketplaces'),
    ...readJsonObject(join(store, 'known_marketplaces.json')),
  }
  const unrecorded = foldersIn(join(folder, 'skills')).filter((path) =>
    existsSync(join(path, '.claude-plugin')),
  )
  return {
    plugins: [
      ...Object.entries(installed).flatMap(([key, installs]) => pluginOf(key, installs, settings)),
      ...unrecorded.map((path) => ({
        name: basename(path),
        folder: path,
        enabled: objectAt(settings, 'enabledPlugins')[`${basename(path)}@skills-dir`] !== false,
      })),
    ],
    marketplaces: Object.entries(known).map(([name, record]) => marketplaceOf(name, objectAt(record))),
  }
}

function pluginOf(key: string, installs: unknown, settings: JsonObject): TheirPlugin[] {
  const records = [installs].flat().map((record) => objectAt(record))
  const everywhere = records.find(
    ({ projectPath, scope }) => !projectPath && scope !== 'project' && scope !== 'local',
  )
  const record = everywhere ?? records[0]
  if (!record) return []
  const { relativeSource, ...declared } = objectAt(record, 'entryDeclarations')
  return [
    {
      ...splitPluginKey(key),
      folder: textOf(record.installPath),
      version: textOf(record.version),
      commit: textOf(record.gitCommitSha),
      enabled: Boolean(own(objectAt(settings, 'enabledPlugins'), key) ?? everywhere),
      projects: records.flatMap(({ projectPath }) => textOf(projectPath) ?? []),
      options: objectAt(settings, 'pluginConfigs', key, 'options'),
      entry: { ...declared, name: splitPluginKey(key).name, source: relativeSource },
    },
  ]
}

function marketplaceOf(name: string, record: JsonObject): TheirMarketplace {
  const { repo, url, path, ref } = objectAt(record, 'source')
  const remote = textOf(repo) ?? textOf(url)
  const source = remote && textOf(ref) ? `${remote}#${textOf(ref)}` : (remote ?? textOf(path))
  return { name, source, copy: textOf(record.installLocation) }
}
