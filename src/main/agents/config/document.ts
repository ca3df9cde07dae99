import { parse, TomlError } from 'smol-toml'
import {
  ifExists,
  isObject,
  LIMITS,
  orEmptyObject,
  own,
  parseJson,
  parseJson5,
  PlugboardError,
  readBytes,
  type JsonObject,
} from '../../base'

/** `lines` is a list of lines, such as git's excludes. Its value is `{ lines }`. */
export type Language = 'json' | 'json5' | 'toml' | 'lines'

/** Someone else's settings file, with its exact text, so that an edit can leave the rest unchanged. */
export interface SettingsDocument {
  file: string
  syntax: Language
  /** Undefined where there is no file. */
  text?: string
  value: JsonObject
}

export const BOM = '\ufeff'
const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

/** Errors name the file and a position, and quote none of the text. */
const PARSERS: Record<Language, (text: string, file: string) => unknown> = {
  json: parseJson,
  json5: parseJson5,
  toml: parseToml,
  lines: (text) => ({ lines: text.split(/\r?\n/).filter(Boolean) }),
}

export function readDocument(file: string, syntax: Language): SettingsDocument {
  return parseDocument({ file, syntax }, readExactly(file))
}

/** The text with its byte order mark and line ends as they are, or undefined if there is no file. */
export function readExactly(file: string): string | undefined {
  // Claude Code keeps its history beside its settings, far past the size of a config.
  const bytes = ifExists(() => readBytes(file, LIMITS.catalogueBytes))
  try {
    return bytes && strictUtf8.decode(bytes)
  } catch {
    throw new PlugboardError('not-utf8', `${file} is not UTF-8 text.`, { hint: 'Save it as UTF-8.' })
  }
}

export function parseDocument(
  { file, syntax }: Pick<SettingsDocument, 'file' | 'syntax'>,
  text?: string,
): SettingsDocument {
  const value = PARSERS[syntax](bodyOf({ syntax, text }), file)
  if (!isObject(value)) throw wrongShape(file, 'The top level')
  return { file, syntax, text, value }
}

/** The text without its byte order mark, and with an empty top level where the language needs one. */
export function bodyOf({ syntax, text = '' }: Pick<SettingsDocument, 'syntax' | 'text'>): string {
  const body = text.startsWith(BOM) ? text.slice(1) : text
  return syntax === 'json' || syntax === 'json5' ? orEmptyObject(body) : body
}

/** The table at `path`, if there is one. Throws where something else stands on the way. */
export function tableAt(
  { file, value }: Pick<SettingsDocument, 'file' | 'value'>,
  path: readonly string[],
): JsonObject | undefined {
  let table = value
  for (const [depth, key] of path.entries()) {
    const next = own(table, key) ?? undefined
    if (next === undefined) return undefined
    if (!isObject(next)) throw wrongShape(file, `"${path.slice(0, depth + 1).join('.')}"`)
    table = next
  }
  return table
}

export function valueIn(document: SettingsDocument, path: readonly string[]): unknown {
  return own(tableAt(document, path.slice(0, -1)), path.at(-1)!)
}

export function wrongShape(file: string, place: string, expected = 'keys and values'): PlugboardError {
  return new PlugboardError('invalid-agent-config', `${place} of ${file} should hold ${expected}.`, {
    hint: 'Correct the file; Plugboard has not changed it.',
  })
}

function parseToml(text: string, file: string): unknown {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' })
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    // The library's message goes on to quote the lines around the fault, which may hold secrets.
    const cause = error.message.split('\n')[0]!.replace('Invalid TOML document: ', '')
    const message = `${file} is not valid TOML: ${cause} at line ${error.line}, column ${error.column}.`
    throw new PlugboardError('invalid-toml', message, { hint: 'Correct the file at that place.' })
  }
}
