// A language server's answers as text for a model: short, and with places that it can ask about in turn.
import { isAbsolute, relative } from 'node:path'
import type {
  DocumentSymbol,
  Hover,
  Location,
  Position,
  SymbolInformation,
} from 'vscode-languageserver-protocol'
import { isInside, shorten } from '../base'
import { linesOf, pathOfUri, readSource, toPlace } from './source-file'

const MOST_ROWS = 200
const LONGEST_EXCERPT = 160

// In the order of the protocol's numbers, which begin at 1.
const SYMBOL_KINDS = `file module namespace package class method property field constructor enum interface
  function variable constant string number boolean array object key null member struct event operator
  type-parameter`.split(/\s+/)

export const kindOf = ({ kind }: Pick<DocumentSymbol, 'kind'>): string => SYMBOL_KINDS[kind - 1] ?? 'symbol'

export function hoverText(contents: Hover['contents']): string {
  return (Array.isArray(contents) ? contents : [contents])
    .map((part) => {
      if (typeof part === 'string') return part
      return 'language' in part ? `\`\`\`${part.language}\n${part.value}\n\`\`\`` : part.value
    })
    .join('\n\n')
    .trim()
}

export function placeText(lines: string[], position: Position): string {
  const { line, column } = toPlace(lines, position)
  return `${line}:${column}`
}

const excerpt = (line = ''): string => shorten(line.trim(), LONGEST_EXCERPT)

export function shownPath(workspace: string, path: string): string {
  return isAbsolute(path) && isInside(workspace, path) ? relative(workspace, path) : path
}

/** A row for each, as `path:line:column: ` and its line of source, or for a symbol its kind and name. */
export function locationRows(workspace: string, items: (Location | SymbolInformation)[]): string {
  const files = new Map<string, string[]>()
  return rows(items, (item) => {
    const { uri, range } = 'location' in item ? item.location : item
    const path = pathOfUri(uri)
    const lines = files.get(path) ?? linesAt(path)
    files.set(path, lines)
    const file = shownPath(workspace, path)
    return 'location' in item
      ? `${file}:${placeText(lines, namePosition(lines, item))}: ${kindOf(item)} ${item.name}`
      : `${file}:${placeText(lines, range.start)}: ${excerpt(lines[range.start.line])}`
  })
}

/** A symbol's range may begin at a keyword, where a further question would find nothing. */
export function namePosition(lines: string[], symbol: DocumentSymbol | SymbolInformation): Position {
  if ('selectionRange' in symbol) return symbol.selectionRange.start
  const { line, character } = symbol.location.range.start
  const words = lines[line]?.slice(character, character + LONGEST_EXCERPT).matchAll(/[\p{L}\p{N}_$]+/gu) ?? []
  const offset = [...words].find(([word]) => word === symbol.name)?.index ?? 0
  return { line, character: character + offset }
}

export function rows<T>(items: T[], show: (item: T) => string): string {
  const shown = items.slice(0, MOST_ROWS).map(show)
  if (items.length > MOST_ROWS) shown.push(`These are the first ${MOST_ROWS} of ${items.length}.`)
  return shown.join('\n')
}

export const byPosition = (a: Position, b: Position): number => a.line - b.line || a.character - b.character

function linesAt(path: string): string[] {
  try {
    return linesOf(readSource(path))
  } catch {
    // A place inside an archive, say, is still worth naming.
    return []
  }
}
