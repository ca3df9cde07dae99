import { applySplices, type Splice } from './splice'

/** Strings and comments are matched so that the brackets in them are passed over. */
const BRACKETS = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'|\/\/.*|\/\*[^]*?\*\/|[[\]{}]/g

/**
 * Valid JSON5 with every object and array below `depth` blanked out, at the same offsets and columns.
 * An agent's file can hold megabytes of history, whose syntax tree takes seconds to build.
 */
export function outline(text: string, depth: number): string {
  const blanks: Splice[] = []
  let [level, from] = [0, 0]
  for (const { 0: token, index } of text.matchAll(BRACKETS)) {
    if ((token === '{' || token === '[') && level++ === depth) from = index + 1
    if ((token === '}' || token === ']') && --level === depth) {
      const lastLine = text.slice(from, index).lastIndexOf('\n') + 1
      const blank = (lastLine > 0 ? '\n'.padStart(lastLine) : '').padEnd(index - from)
      blanks.push({ from, to: index, text: blank })
    }
  }
  return applySplices(text, blanks)
}
