import { isDeepStrictEqual } from 'node:util'
import { PlugboardError } from '../../base/errors'
import { isObject, own, type JsonObject } from '../../base/json'
import { changedValue, foldEdits } from '../../base/json-changes'
import { LIMITS } from '../../base/limits'
import { ifExists, readBytes } from '../../base/read-file'
import { applySplices } from '../../base/splice'
import type { Agent } from '../registry'
import type { Syntax } from './syntax'

/** Someone else's settings file, read so that it can be written back byte for byte. */
export interface Document {
  file: string
  syntax: Syntax
  /** Undefined where there is no file. */
  text?: string
  value: JsonObject
}

export interface EditedDocument extends Document {
  text: string
  /** The text that went in, and the line where it begins. */
  added: { line: number; text: string }
}

const BOM = '\ufeff'
const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

export async function readDocument(file: string, language: Agent['syntax']): Promise<Document> {
  const syntax = language === 'toml' ? (await import('./toml')).toml : (await import('./json'))[language]
  return parseDocument({ file, syntax }, readExactly(file))
}

export function readExactly(file: string): string | undefined {
  // Claude Code keeps its history beside its settings, far past the size of a config.
  const bytes = ifExists(() => readBytes(file, LIMITS.catalogueBytes))
  try {
    return bytes && strictUtf8.decode(bytes)
  } catch {
    throw new PlugboardError('not-utf8', `${file} is not UTF-8 text.`, { hint: 'Save it as UTF-8.' })
  }
}

export function parseDocument({ file, syntax }: Pick<Document, 'file' | 'syntax'>, text?: string): Document {
  const value = syntax.parse(syntax.complete(withoutBom(text ?? '')), file)
  if (!isObject(value)) throw wrongShape(file, 'The top level')
  return { file, syntax, text, value }
}

/** The table at `path`, if there is one. Throws where something else stands on the way. */
export function tableAt({ file, value }: Document, path: string[]): JsonObject | undefined {
  let table = value
  for (const [depth, key] of path.entries()) {
    const next = own(table, key) ?? undefined
    if (next === undefined) return undefined
    if (!isObject(next)) throw wrongShape(file, `"${path.slice(0, depth + 1).join('.')}"`)
    table = next
  }
  return table
}

/** Sets or removes one table. The result is parsed again, and refused where anything else has changed. */
export function withTable(document: Document, path: string[], table: object | undefined): EditedDocument {
  const { file, syntax, text = '' } = document
  const body = syntax.complete(withoutBom(text))
  const splices = syntax.splices(body, path, table)
  const editedText = (text.startsWith(BOM) ? BOM : '') + applySplices(body, splices)
  const edited = parseDocument(document, editedText)

  const expected = changedValue(document.value, foldEdits([[path, table]]))
  const parent = table === undefined ? path.slice(0, -1) : []
  if (!isDeepStrictEqual(comparable(edited.value, parent), comparable(expected, parent))) {
    throw new PlugboardError(
      'cannot-edit',
      `${file} is laid out in a way that Plugboard cannot edit safely.`,
      {
        hint: 'Make the change by hand; `plugboard agents snippet` prints the entry.',
      },
    )
  }
  const added = splices.reduce((a, b) => (b.text.length > a.text.length ? b : a), { from: 0, text: '' })
  const shown = added.text.replace(/^\s*\n/, '').trimEnd()
  const line = editedText.slice(0, editedText.lastIndexOf(shown)).split('\n').length
  return { ...edited, text: editedText, added: { line, text: shown.replaceAll('\r\n', '\n') } }
}

/** A TOML table that only its children implied goes with the last of them, so empty counts as absent. */
function comparable(value: unknown, parent: string[]): unknown {
  const tables = structuredClone(value) as JsonObject
  parent.reduce((table, key) => (table[key] ??= {}) as JsonObject, tables)
  return tables
}

function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text
}

function wrongShape(file: string, place: string): PlugboardError {
  return new PlugboardError('invalid-agent-config', `${place} of ${file} should hold keys and values.`, {
    hint: 'Correct the file; Plugboard has not changed it.',
  })
}
