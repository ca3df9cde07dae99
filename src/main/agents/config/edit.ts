import { isDeepStrictEqual } from 'node:util'
import {
  applySplices,
  changedValue,
  foldEdits,
  jsonSplices,
  newlineOf,
  PlugboardError,
  rewriteJson,
  type JsonEdit,
  type JsonObject,
  type Splice,
} from '../../base'
import { bodyOf, BOM, parseDocument, type SettingsDocument, type Language } from './document'
import { tomlSplices } from './toml'

export interface EditedDocument extends SettingsDocument {
  text: string
  /** For a preview: the longest text that was inserted, and the line where it begins. */
  added: { line: number; text: string }
}

const json = (text: string, edits: JsonEdit[]): Splice[] => jsonSplices(text, edits, { byItem: true })

const SPLICERS: Record<Language, typeof json> = { json, json5: json, toml: tomlSplices, lines: lineSplices }

/** The text that `withEdits` gives, for a caller that shows no preview. */
export function editedText(document: SettingsDocument, edits: JsonEdit[]): string {
  const { syntax, text = '', value } = document
  return (syntax === 'json' ? rewriteJson(text, value, edits) : undefined) ?? withEdits(document, edits).text
}

/**
 * Edits the text in place, so comments and layout stay. Throws if the result parses to anything but the
 * intended value.
 */
export function withEdits(document: SettingsDocument, edits: JsonEdit[]): EditedDocument {
  const body = bodyOf(document)
  const splices = SPLICERS[document.syntax](body, edits)
  const text = (document.text?.startsWith(BOM) ? BOM : '') + applySplices(body, splices)
  const edited = parseDocument(document, text)

  const expected = changedValue(document.value, foldEdits(edits))
  if (!isDeepStrictEqual(comparable(edited.value, edits), comparable(expected, edits))) {
    throw new PlugboardError(
      'cannot-edit',
      `${document.file} is laid out in a way that Plugboard cannot edit safely.`,
      {
        hint: 'Make the change by hand; `plugboard agents snippet` prints the entry.',
      },
    )
  }
  const added = splices.reduce((a, b) => (b.text.length > a.text.length ? b : a), { from: 0, text: '' })
  const shown = added.text.replace(/^\s*\n/, '').trimEnd()
  const line = text.slice(0, text.lastIndexOf(shown)).split('\n').length
  return { ...edited, text, added: { line, text: shown.replaceAll('\r\n', '\n') } }
}

/**
 * Adds an empty parent table for each removed key. In TOML, a table with no header of its own vanishes with
 * its last key, which must not count as an unintended change.
 */
function comparable(value: unknown, edits: JsonEdit[]): unknown {
  const tables = structuredClone(value) as JsonObject
  for (const [path, newValue] of edits) {
    if (newValue === undefined)
      path.slice(0, -1).reduce((table, key) => (table[key] ??= {}) as JsonObject, tables)
  }
  return tables
}

function lineSplices(text: string, edits: JsonEdit[]): Splice[] {
  const wanted = (edits.at(-1)?.[1] ?? []) as string[]
  const lines = [...text.matchAll(/([^\r\n]+)(\r?\n)?/g)]
  const gone = lines.filter(([, line]) => !wanted.includes(line!))
  const added = wanted.slice(lines.length - gone.length).map((line) => line + newlineOf(text))
  const gap = added.length > 0 && /[^\n]$/.test(text) ? newlineOf(text) : ''
  return [
    ...gone.map((match) => ({ from: match.index, to: match.index + match[0].length, text: '' })),
    { from: text.length, to: text.length, text: gap + added.join('') },
  ]
}
