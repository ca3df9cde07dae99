import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { ifExists, type JsonObject } from '../../../base'
import { listOf, textOf } from '../../../bundles'
import { OUR_NAME, type Agent } from '../../adapter'
import type { Holdings, ToolRule, ToolRules } from '../../import/model'
import { objectAt } from '../../import/their-files'

/** OpenCode's plugins are JavaScript that only it can run, so they are named but cannot be imported. */
export function openCodeHoldings({ folder }: Agent, config: JsonObject): Holdings {
  const named = listOf(config.plugin).flatMap((entry) => textOf(listOf(entry)[0]) ?? [])
  const files = ['plugin', 'plugins'].flatMap((name) => ifExists(() => readdirSync(join(folder, name))) ?? [])
  const names = [
    ...named.map((name) => name.replace(/^file:.*\//, '')),
    ...files.filter((name) => /\.[jt]s$/.test(name)),
  ]
  return {
    plugins: [],
    marketplaces: [],
    nativePlugins: names.filter((name) => !name.startsWith(`${OUR_NAME}.`)),
  }
}

export function openCodeToolRules({ configFile: file }: Agent, config: JsonObject): ToolRules {
  const switches = Object.entries(objectAt(config, 'tools')).map(
    ([glob, isOn]) => [glob, isOn ? undefined : 'deny'] as const,
  )
  const rules = [...switches, ...Object.entries(objectAt(config, 'permission'))].flatMap(
    ([glob, effect]): ToolRule[] =>
      // A rule for every tool also matches the gateway's names, so it need not be carried over.
      glob !== '*' && (effect === 'deny' || effect === 'ask' || effect === 'allow')
        ? [{ effect, glob, written: glob, file }]
        : [],
  )
  return { rules, prefixOf: (server) => `${server.replace(/[^\w-]/g, '_')}_` }
}
