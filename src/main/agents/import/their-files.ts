import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { ifExists, LIMITS, own, parseJson, readText, type JsonObject } from '../../base'
import { objectOf, textOf } from '../../bundles'
import type { Agent } from '../adapter'
import { isFolder } from '../folders'
import type { Setting } from '../plugin-format'
import type { TheirMarketplace } from './model'

/** Agents' files change from release to release, so a value of the wrong type counts as absent. */
export function objectAt(value: unknown, ...path: string[]): JsonObject {
  return path.reduce((outer, key) => objectOf(own(outer, key)), objectOf(value))
}

export function readJsonObject(file: string): JsonObject {
  const text = ifExists(() => readText(file, LIMITS.catalogueBytes))
  return text?.trim() ? objectAt(parseJson(text, file)) : {}
}

export function splitPluginKey(key: string): { name: string; marketplace?: string } {
  const at = key.lastIndexOf('@')
  return at > 0 ? { name: key.slice(0, at), marketplace: key.slice(at + 1) } : { name: key }
}

/** The folders in `parent`, and links to folders, but for hidden ones. */
export function foldersIn(parent: string): string[] {
  const names = ifExists(() => readdirSync(parent)) ?? []
  return names
    .filter((name) => !name.startsWith('.'))
    .sort()
    .map((name) => join(parent, name))
    .filter(isFolder)
}

/** Of the versions in a cache, the one written last. */
export function newestFolderIn(parent: string): string | undefined {
  return foldersIn(parent)
    .sort((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs)
    .at(-1)
}

/** A copy as plain JSON, with each text in it respelled. */
export function mapStrings(entry: JsonObject, respell = (text: string) => text): JsonObject {
  const convert = (_: string, value: unknown): unknown =>
    typeof value === 'bigint' ? Number(value) : typeof value === 'string' ? respell(value) : value
  return JSON.parse(JSON.stringify(entry, convert)) as JsonObject
}

export function jsonSetting(file: string, path: string[], change: Pick<Setting, 'value' | 'item'>): Setting {
  return { file, syntax: 'json', path, ...change }
}

/** The switch of an agent whose server entries take `enabled`. */
export function enabledKey({ configFile, syntax, serversAt }: Agent, name: string): Setting {
  return { file: configFile, syntax, path: [...serversAt, name, 'enabled'], value: false }
}

/** Reads a marketplace from the record that Claude Code and Copilot keep of it. */
export function marketplaceOf(name: string, record: unknown): TheirMarketplace {
  const { repo, url, path, ref } = objectAt(record, 'source')
  const remote = textOf(repo) ?? textOf(url)
  const source = remote && textOf(ref) ? `${remote}#${textOf(ref)}` : (remote ?? textOf(path))
  return { name, source, copy: textOf(objectAt(record).installLocation) }
}
