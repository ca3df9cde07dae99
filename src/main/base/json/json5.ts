import type * as Momoa from '@humanwhocodes/momoa'
import { PlugboardError } from '../errors'
import { parseJson } from './json'

// eslint-disable-next-line @typescript-eslint/no-require-imports -- most commands need no syntax tree
export const loadMomoa = (): typeof Momoa => require('@humanwhocodes/momoa') as typeof Momoa

/** Parses JSON5, as OpenClaw's files are. Errors name `file`, line and column. */
export function parseJson5(text: string, file: string): unknown {
  const { evaluate, parse } = loadMomoa()
  let plain: string
  try {
    plain = JSON.stringify(evaluate(parse(text, { mode: 'json5' })))
  } catch (error) {
    const { line, column } = error as { line?: number; column?: number }
    const cause = line ? `see line ${line}, column ${column}` : 'it is nested too deeply'
    throw new PlugboardError('invalid-json', `${file} is not valid JSON5: ${cause}.`, {
      hint: 'Correct the file at that place.',
    })
  }
  return parseJson(plain, file)
}
