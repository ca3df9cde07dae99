import { changedValue, foldEdits, type JsonEdit } from './changes'

const laidOut = (value: unknown): string => JSON.stringify(value, null, 2)

/**
 * The edited text, if `text` is just `value` as a program lays it out. With no comments or spacing to keep,
 * writing it anew is many times faster than splicing.
 */
export function rewriteJson(text: string, value: unknown, edits: readonly JsonEdit[]): string | undefined {
  const ending = text.endsWith('\n') ? '\n' : ''
  return text === laidOut(value) + ending
    ? laidOut(changedValue(value, foldEdits(edits))) + ending
    : undefined
}
