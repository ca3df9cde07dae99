import type {
  ArrayNode,
  ElementNode,
  MemberNode,
  Node,
  ObjectNode,
  Token,
  ValueNode,
} from '@humanwhocodes/momoa'
import { changedValue, foldEdits, type ChangeTree, type JsonEdit } from './changes'
import { loadMomoa } from './json5'
import { outline } from './outline'
import { applySplices, newlineOf, type Splice } from './splice'

// Edits splice JSON, JSONC or JSON5 text by offset, so comments, order and spacing stay as they were.

/** Gives the values that the edits would give one after another, and parses the text only once. */
export function editJson(text: string, edits: readonly JsonEdit[]): string {
  return edits.length === 0 ? text : applySplices(text, jsonSplices(text, edits))
}

/** With `byItem`, a new list may differ from the old only by texts that are taken out, or added at its end. */
export function jsonSplices(text: string, edits: readonly JsonEdit[], { byItem = false } = {}): Splice[] {
  const depth = edits.reduce((deepest, [path]) => Math.max(deepest, path.length), 1) + Number(byItem)
  const { body, tokens = [] } = loadMomoa().parse(outline(text, depth), { mode: 'json5', tokens: true })
  const indent = /^[ \t]+(?=["'\w])/m.exec(text)?.[0] ?? '  '
  return editValue({ text, tokens, newline: newlineOf(text), indent, byItem }, body, foldEdits(edits))
}

interface Source {
  text: string
  tokens: Token[]
  newline: string
  indent: string
  byItem: boolean
}

/** A key and its value, or without a key an item of a list. */
type Addition = [key: string | undefined, value: unknown]

type Member = MemberNode | ElementNode
const membersOf = (node: ObjectNode | ArrayNode): Member[] =>
  node.type === 'Array' ? node.elements : node.members

type Span = Pick<Node, 'loc'>
const start = (span: Span): number => span.loc.start.offset
const end = (span: Span): number => span.loc.end.offset
const keyOf = ({ name }: MemberNode): string => (name.type === 'String' ? name.value : name.name)

function editValue(source: Source, node: ValueNode, change: ChangeTree): Splice[] {
  if (node.type === 'Object' && !change.set) return editObject(source, node, change)
  const value = changedValue(undefined, change)
  if (source.byItem && node.type === 'Array' && Array.isArray(value)) return editList(source, node, value)
  return value === undefined ? [] : [replace(source, node, value)]
}

function editList(source: Source, list: ArrayNode, items: unknown[]): Splice[] {
  const gone = list.elements.filter(({ value }) => value.type === 'String' && !items.includes(value.value))
  const added = items.slice(list.elements.length - gone.length)
  return changeMembers(
    source,
    list,
    new Set(gone),
    added.map((item) => [undefined, item]),
  )
}

function editObject(source: Source, object: ObjectNode, { below }: ChangeTree): Splice[] {
  // Of a repeated key, parsers take the last; removing the key takes them all.
  const members = new Map(object.members.map((member) => [keyOf(member), member]))
  const inner: Splice[][] = []
  const removed = new Set<string>()
  const added: [string, unknown][] = []
  for (const [key, change] of below) {
    const member = members.get(key)
    const value = changedValue(undefined, change)
    if (!member) {
      if (value !== undefined) added.push([key, value])
    } else if (change.set && value === undefined) removed.add(key)
    else inner.push(editValue(source, member.value, change))
  }
  const gone = new Set(object.members.filter((member) => removed.has(keyOf(member))))
  if (gone.size > 0 || added.length > 0) inner.push(changeMembers(source, object, gone, added))
  return inner.flat()
}

function changeMembers(
  source: Source,
  object: ObjectNode | ArrayNode,
  removed: Set<Member>,
  added: Addition[],
): Splice[] {
  const members = membersOf(object)
  const lastKept = members.findLast((member) => !removed.has(member))
  const inside = (): Token[] =>
    source.tokens.slice(tokenIndexAt(source, start(object)), tokenIndexAt(source, end(object)))
  if (!lastKept && !inside().some(isComment)) {
    const whole: unknown = object.type === 'Array' ? added.map(([, item]) => item) : Object.fromEntries(added)
    return [replace(source, object, whole)]
  }

  const last = members.at(-1)
  const trailingComma = last !== undefined && commaAfter(source, last) !== undefined
  const dropped: Span[] = []
  const splices: Splice[] = []
  for (const member of members) {
    const isRemoved = removed.has(member)
    if (!isRemoved && member !== lastKept) continue
    const comma = commaAfter(source, member)
    const needsComma = !isRemoved && (trailingComma || added.length > 0)
    if (isRemoved) dropped.push(member)
    if (comma && !needsComma) dropped.push(comma)
    if (!comma && needsComma) splices.push({ from: end(member), to: end(member), text: ',' })
  }
  if (added.length > 0) splices.push(append(source, object, added, trailingComma))
  return [...splices, ...drop(source, dropped, added.length > 0 ? splices.at(-1)!.from : undefined)]
}

function append(
  source: Source,
  object: ObjectNode | ArrayNode,
  added: Addition[],
  trailing: boolean,
): Splice {
  const last = membersOf(object).at(-1)
  const label = (key?: string): string => (key === undefined ? '' : `${JSON.stringify(key)}: `)
  const onOneLine = object.loc.start.line === object.loc.end.line
  const ownsLine = last && last.loc.start.line > object.loc.start.line
  const indent = ownsLine ? indentOf(source, last) : indentOf(source, object) + source.indent
  const members = added.map(([key, value]) =>
    onOneLine
      ? ` ${label(key)}${JSON.stringify(value)}`
      : `${source.newline}${indent}${label(key)}${render(source, value, indent)}`,
  )
  const at = end(tokenBefore(source, end(object) - 1))
  return { from: at, to: at, text: members.join(',') + (trailing ? ',' : '') }
}

/** Removes spans with the space before them. What follows on their line keeps its line break. */
function drop(source: Source, spans: Span[], appendAt?: number): Splice[] {
  const runs: Splice[] = []
  for (const span of spans) {
    const from = end(tokenBefore(source, start(span)))
    if (runs.at(-1)?.to !== from) runs.push({ from, to: from, text: '' })
    const run = runs.at(-1)!
    const space = source.text.slice(from, start(span))
    run.to = end(span)
    if (/[\r\n\u2028\u2029]/.test(space)) run.text = space
  }
  return runs.map(({ from, to, text }) => {
    const gap = blanksAt(source, to).length
    const endsLine = to === appendAt || /[\r\n]/.test(source.text[to + gap]!)
    return text && !endsLine ? { from, to: to + gap, text } : { from, to, text: '' }
  })
}

function replace(source: Source, node: ValueNode, value: unknown): Splice {
  return { from: start(node), to: end(node), text: render(source, value, indentOf(source, node)) }
}

function render({ indent, newline }: Source, value: unknown, lineIndent: string): string {
  return JSON.stringify(value, null, indent).replaceAll('\n', newline + lineIndent)
}

function indentOf(source: Source, span: Span): string {
  return blanksAt(source, start(span) - span.loc.start.column + 1)
}

function blanksAt({ text }: Source, offset: number): string {
  return Object.assign(/[ \t]*/y, { lastIndex: offset }).exec(text)![0]
}

function commaAfter(source: Source, member: Member): Token | undefined {
  let index = tokenIndexAt(source, end(member))
  while (isComment(source.tokens[index]!)) index++
  return source.tokens[index]!.type === 'Comma' ? source.tokens[index] : undefined
}

function isComment({ type }: Token): boolean {
  return type.endsWith('Comment')
}

function tokenBefore(source: Source, offset: number): Token {
  return source.tokens[tokenIndexAt(source, offset) - 1]!
}

/** The index of the first token that starts at or after the offset. */
function tokenIndexAt({ tokens }: Source, offset: number): number {
  let [low, high] = [0, tokens.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (start(tokens[middle]!) < offset) low = middle + 1
    else high = middle
  }
  return low
}
