import * as z from 'zod/mini'
import { validate, type JsonObject } from '../base'
import type { Lookup, LspPool } from './pool'
import { definition, diagnostics, findSymbols, hover, outline, references } from './questions'

const fromOne = z.int().check(z.gte(1))
const fileSchema = z.object({ path: z.string().check(z.minLength(1)), query: z.optional(z.string()) })
const placeSchema = z.compile(z.extend(fileSchema, { line: fromOne, column: fromOne }))

const AT_A_PLACE = { hover, definition, references }

export type Question = keyof typeof AT_A_PLACE | 'symbols' | 'diagnostics'

/** Checks the input of an `lsp_*` tool, asks the file's language server, and words its answer. */
export function answer(
  pool: LspPool,
  question: Question,
  input: JsonObject,
  signal: AbortSignal,
): Promise<string> {
  const { path, ask } = readInput(question, input)
  return pool.ask(path, signal, async (lookup) => {
    const text = await ask(lookup)
    const work = lookup.session.unfinishedWork
    return work === undefined
      ? text
      : `${text}\n\nThis may be incomplete: the server is still busy (${work}).`
  })
}

function readInput(
  question: Question,
  input: JsonObject,
): { path: string; ask: (lookup: Lookup) => Promise<string> } {
  if (question !== 'symbols' && question !== 'diagnostics') {
    const place = validate(placeSchema, input, 'The input')
    return { path: place.path, ask: (lookup) => AT_A_PLACE[question](lookup, place) }
  }
  const { path, query } = validate(fileSchema, input, 'The input')
  if (question === 'diagnostics') return { path, ask: diagnostics }
  return { path, ask: query ? (lookup) => findSymbols(lookup, query) : outline }
}
