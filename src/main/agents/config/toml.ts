import { stringify } from 'smol-toml'
import { getStaticTOMLValue, parseTOML, type AST } from 'toml-eslint-parser'
import { applySplices, isObject, newlineOf, type JsonEdit, type Splice } from '../../base'

/** Each edit sets a whole table or one plain value, or removes either. */
export function tomlSplices(text: string, edits: JsonEdit[]): Splice[] {
  const [top] = parseTOML(text, { tomlVersion: 'latest' }).body
  const parts = top.body.flatMap((node) => partsOf(node, []))
  const inlineTables = parts.filter(inlineTableOf)
  const parents = edits.map(([path]) => inlineTables.findLast((part) => isAbove(part.path, path)))
  if (edits.length > 1 && parents.some(Boolean)) {
    // Neighbours in an inline table share their commas.
    const edited = edits.reduce((before, edit) => applySplices(before, tomlSplices(before, [edit])), text)
    return [{ from: 0, to: text.length, text: edited }]
  }

  const below = partsBelow(parts)
  let end = text.slice(-1)
  return edits.flatMap(([path, value], index) => {
    const ours = below.get(JSON.stringify(path)) ?? []
    const outermost = ours.filter(({ node }) => !ours.some((other) => other.node === node.parent.parent))
    const parent = parents[index]
    if (parent) return editInline(text, parent, outermost, path, value)
    if (value === undefined) return removeLines(text, outermost)
    const inPlace = typeof value === 'object' ? undefined : setKey(text, below, path, value)
    if (inPlace) return inPlace
    const gap = end === '' ? '' : end === '\n' ? '\n' : '\n\n'
    end = '\n'
    return [
      ...removeLines(text, outermost),
      typeof value === 'object'
        ? appendTable(text, gap, path, value!)
        : appendTable(text, gap, path.slice(0, -1), { [path.at(-1)!]: value }),
    ]
  })
}

/** The parts at or below each path. */
function partsBelow(parts: Part[]): Map<string, Part[]> {
  const below = new Map<string, Part[]>()
  for (const part of parts) {
    for (let depth = 1; depth <= part.path.length; depth++) {
      const key = JSON.stringify(part.path.slice(0, depth))
      if (below.has(key)) below.get(key)!.push(part)
      else below.set(key, [part])
    }
  }
  return below
}

/** A table's header or a key with its value, and the whole path that it names. */
interface Part {
  path: string[]
  node: AST.TOMLTable | AST.TOMLKeyValue
}

function partsOf(node: Part['node'], above: string[]): Part[] {
  const part = { path: [...above, ...getStaticTOMLValue(node.key)], node }
  const children = node.type === 'TOMLTable' ? node.body : (inlineTableOf(part)?.body ?? [])
  return [part, ...children.flatMap((child) => partsOf(child, part.path))]
}

function inlineTableOf({ node }: Part): AST.TOMLInlineTable | undefined {
  return node.type === 'TOMLKeyValue' && node.value.type === 'TOMLInlineTable' ? node.value : undefined
}

const isAbove = (parent: string[], path: readonly string[]): boolean =>
  parent.length < path.length && parent.every((key, at) => path[at] === key)

function appendTable(text: string, gap: string, path: readonly string[], value: object): Splice {
  const table = stringify(path.reduceRight((inner, key) => ({ [key]: inner }), value)).trim()
  return { from: text.length, to: text.length, text: `${gap}${table}\n`.replaceAll('\n', newlineOf(text)) }
}

/**
 * Writes a plain value over the old one, or else as the first key of its table. Undefined if the text has no
 * such table.
 */
function setKey(
  text: string,
  below: Map<string, Part[]>,
  path: readonly string[],
  value: unknown,
): Splice | undefined {
  const old = below.get(JSON.stringify(path))?.[0]?.node
  if (old?.type === 'TOMLKeyValue')
    return { from: old.value.range[0], to: old.value.range[1], text: inline(value) }
  const headerDepth = ({ path: own, node }: Part): number =>
    own.length - (node.type === 'TOMLTable' ? 0 : node.key.keys.length)
  const first = below.get(JSON.stringify(path.slice(0, -1)))?.find((part) => headerDepth(part) < path.length)
  if (!first) return undefined
  const pair = `${path.slice(headerDepth(first)).map(inlineKey).join('.')} = ${inline(value)}`
  const [start] = first.node.range
  if (first.node.type === 'TOMLKeyValue') return { from: start, to: start, text: pair + newlineOf(text) }
  const lineEnd = start + text.slice(start).search(/\r?\n|$/)
  return { from: lineEnd, to: lineEnd, text: newlineOf(text) + pair }
}

/** Takes out headers and keys line by line, so that comments between and beside them stay. */
function removeLines(text: string, parts: Part[]): Splice[] {
  return parts.map(({ node }) => {
    const isHeader = node.type === 'TOMLTable'
    const [start, nodeEnd] = node.range
    const end = isHeader ? text.indexOf(']', node.key.range[1]) + (node.kind === 'array' ? 2 : 1) : nodeEnd
    const [after, lineEnd] = /^[ \t]*(\r?\n|$)?/.exec(text.slice(end))!
    if (lineEnd === undefined) return { from: start, to: end + after.length, text: '' }
    const lineStart = start - node.loc.start.column
    const blankLine = isHeader && /\n(\r?\n)$/.exec(text.slice(Math.max(0, lineStart - 3), lineStart))
    return { from: lineStart - (blankLine ? blankLine[1]!.length : 0), to: end + after.length, text: '' }
  })
}

/** No header may add to an inline table, so the entry goes inside it. */
function editInline(
  text: string,
  parent: Part,
  ours: Part[],
  path: readonly string[],
  value: unknown,
): Splice {
  const { body, range } = inlineTableOf(parent)!
  const pair =
    value !== undefined
      ? `${path.slice(parent.path.length).map(inlineKey).join('.')} = ${inline(value)}`
      : undefined
  if (ours.length === 0) {
    const at = body.at(-1)?.range[1] ?? range[0] + 1
    return { from: at, to: at, text: pair ? (body.length > 0 ? `, ${pair}` : pair) : '' }
  }
  const index = body.findIndex((node) => node === ours[0]!.node)
  const [from, to] = body[index]!.range
  if (pair) return { from, to, text: pair }
  if (index > 0) return { from: body[index - 1]!.range[1], to, text: '' }
  return { from, to: to + /^(\s*, *)?/.exec(text.slice(to))![0].length, text: '' }
}

const inlineKey = (name: string): string => (/^[\w-]+$/.test(name) ? name : inline(name))

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`
  if (!isObject(value)) return stringify({ v: value }).slice('v = '.length).trim()
  const pairs = Object.entries(value).map(([name, item]) => `${inlineKey(name)} = ${inline(item)}`)
  return `{ ${pairs.join(', ')} }`
}
