import { PlugboardError } from '../../base/errors'
import { child, isObject, own, parseJson, type JsonObject } from '../../base/json'
import { redactConfig } from '../../base/redact'
import { readConfig } from '../../store/config'
import type { Home } from '../../store/home'
import { refuseMask } from '../refuse-mask'
import { setServer } from './edit'

/** The entry of one of the user's own servers, redacted. */
export function showServerEntry(home: Home, name: string): JsonObject {
  return redactConfig(storedEntry(home, name))
}

/** Takes what `showServerEntry` gave, edited. A hidden value that was left as it is stays what it was. */
export async function changeServer(home: Home, name: string, json: string): Promise<void> {
  const stored = storedEntry(home, name)
  await setServer(home, name, unmask(parseJson(json, 'The text'), redactConfig(stored), stored, name))
}

function storedEntry(home: Home, name: string): JsonObject {
  const entry = own(readConfig(home).mcp?.servers, name)
  if (entry) return entry
  throw new PlugboardError('unknown-server', `Your config has no \`mcp.servers\` entry called "${name}".`)
}

function unmask(edited: unknown, shown: unknown, stored: unknown, key: string): unknown {
  if (isObject(edited)) {
    return Object.fromEntries(
      Object.entries(edited).map(([key, value]) => [
        key,
        unmask(value, child(shown, key), child(stored, key), key),
      ]),
    )
  }
  if (Array.isArray(edited) && Array.isArray(shown) && Array.isArray(stored)) {
    const unused: (string | undefined)[] = shown.map(withFlag)
    return edited.map((word, index) => {
      const found = unused.indexOf(withFlag(word, index, edited))
      if (found < 0) return refuseMask<unknown>(word, key)
      unused[found] = undefined
      return stored[found] as unknown
    })
  }
  return edited === shown ? stored : refuseMask(edited, key)
}

/** Arguments may move, and one `***` is told from another by the flag before it. */
function withFlag(word: unknown, index: number, words: unknown[]): string {
  const before = String(words[index - 1])
  return JSON.stringify([/^-[\w-]+$/.test(before) && before, word])
}
