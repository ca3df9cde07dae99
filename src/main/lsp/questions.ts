import type {
  DocumentSymbol,
  Hover,
  Location,
  LocationLink,
  Position,
  SymbolInformation,
} from 'vscode-languageserver-protocol'
import type { Lookup } from './pool'
import { toPosition, type LineAndColumn } from './source-file'
import {
  byPosition,
  hoverText,
  kindOf,
  locationRows,
  namePosition,
  placeText,
  rows,
  shownPath,
} from './wording'

const SEVERITIES = ['error', 'warning', 'info', 'hint']

export async function hover(lookup: Lookup, place: LineAndColumn): Promise<string> {
  const ask = async (): Promise<string> => {
    const found = await askAt<Hover>(lookup, 'textDocument/hover', place)
    return (found && hoverText(found.contents)) || nothingAt(lookup, place, 'information')
  }
  const text = await ask()
  return lookup.session.habits.hoverWhileLoading?.test(text) ? outline(lookup).then(ask) : text
}

export async function definition(lookup: Lookup, place: LineAndColumn): Promise<string> {
  const found = await askAt<Location | (Location | LocationLink)[]>(lookup, 'textDocument/definition', place)
  const locations = [found ?? []]
    .flat()
    .map((target) =>
      'uri' in target ? target : { uri: target.targetUri, range: target.targetSelectionRange },
    )
  return locationRows(lookup.workspace, locations) || nothingAt(lookup, place, 'definition')
}

export async function references(lookup: Lookup, place: LineAndColumn): Promise<string> {
  const context = { includeDeclaration: true }
  const found = (await askAt<Location[]>(lookup, 'textDocument/references', place, { context })) ?? []
  found.sort((a, b) => (a.uri === b.uri ? byPosition(a.range.start, b.range.start) : a.uri < b.uri ? -1 : 1))
  return locationRows(lookup.workspace, found) || nothingAt(lookup, place, 'references')
}

export async function outline({ session, document, signal }: Lookup): Promise<string> {
  type Entry = DocumentSymbol | SymbolInformation
  const startOf = (entry: Entry): Position => namePosition(document.lines, entry)
  const flatten = (entries: Entry[], indent: string): string[] =>
    entries
      .sort((a, b) => byPosition(startOf(a), startOf(b)))
      .flatMap((entry) => [
        `${indent}${placeText(document.lines, startOf(entry))} ${kindOf(entry)} ${entry.name}`,
        ...flatten(('children' in entry && entry.children) || [], `${indent}  `),
      ])
  const textDocument = { uri: document.uri }
  const found = await session.request<Entry[] | null>('textDocument/documentSymbol', { textDocument }, signal)
  return rows(flatten(found ?? [], ''), String) || 'The file has no symbols.'
}

export async function findSymbols({ session, workspace, signal }: Lookup, query: string): Promise<string> {
  const found = await session.request<SymbolInformation[] | null>('workspace/symbol', { query }, signal)
  const exactFirst = (found ?? []).sort((a, b) => Number(b.name === query) - Number(a.name === query))
  return locationRows(workspace, exactFirst) || `No symbol matches "${query}".`
}

export async function diagnostics({ session, document, workspace, signal }: Lookup): Promise<string> {
  const path = shownPath(workspace, document.path)
  const found = (await session.diagnostics.of(document, signal)).toSorted(
    (a, b) => (a.severity ?? 1) - (b.severity ?? 1) || byPosition(a.range.start, b.range.start),
  )
  const text = rows(found, ({ range, severity = 1, message, source, code }) => {
    const origin = [source, code].filter((part) => part !== undefined).join(' ')
    const words = typeof message === 'string' ? message : message.value
    return `${path}:${placeText(document.lines, range.start)}: ${SEVERITIES[severity - 1]}: ${words}${origin && ` [${origin}]`}`
  })
  return text || `No problems in ${path}.`
}

function askAt<T>(
  { session, document, signal }: Lookup,
  method: string,
  place: LineAndColumn,
  more = {},
): Promise<T | null> {
  const position = toPosition(document.lines, place)
  return session.request(method, { textDocument: { uri: document.uri }, position, ...more }, signal)
}

/** Models miscount columns, so the answer shows what stands at the place. */
function nothingAt({ document: { lines } }: Lookup, place: LineAndColumn, what: string): string {
  const { line, character } = toPosition(lines, place)
  const rest = JSON.stringify(lines[line]!.slice(character, character + 40))
  return `No ${what} found at ${place.line}:${place.column}, where the line goes on ${rest}.`
}
