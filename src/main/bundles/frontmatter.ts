import { isObject, type JsonObject } from '../base'
import { loadYaml } from './libraries'
import { readPlainYaml } from './plain-yaml'
import { textOf } from './values'

export interface Markdown {
  frontmatter: JsonObject
  /** What follows the frontmatter, with LF line ends. */
  body: string
  /** The frontmatter is not valid YAML, and was read line by line. */
  loose: boolean
}

const OPENING = /^\s*---[ \t]*\n/
const CLOSING = /^(?:---|\.\.\.)[ \t]*(?:\n|$)/m
const UNQUOTED_PROSE =
  /^(description|when_to_use|argument-hint):(?:[ \t]*\n)?[ \t]+(?![\s"'>|[{]|# )(.*(?:\n[ \t]+\S.*)*)/gm

/** The YAML parser takes seconds over megabytes. Real frontmatter is rarely over 2 KiB. */
export const LONGEST_YAML = 64 * 1024
/** Well within the stack, and more than real frontmatter has colons, so that it is seldom parsed twice. */
const DEEPEST_YAML = 256

export function parseMarkdown(written: string): Markdown {
  const text = written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written
  const start = OPENING.exec(text)?.[0].length
  const rest = text.slice(start)
  const closing = start === undefined ? null : (CLOSING.exec(rest) ?? unclosedEnd(rest))
  if (!closing) return { frontmatter: {}, body: text, loose: false }

  const yaml = rest.slice(0, closing.index)
  const body = rest.slice(closing.index + closing[0].length)
  const parse = yaml.length > LONGEST_YAML ? readPlainYaml : parseYaml
  const frontmatter = closing[0].trim() ? parse(yaml) : undefined
  return {
    frontmatter: { ...(frontmatter ?? readKeyByKey(yaml, parse)), ...proseWithHashes(yaml) },
    body,
    loose: !frontmatter,
  }
}

/** YAML ends unquoted text at a `#`, but in prose that is a channel, an issue or a colour, and no comment. */
function proseWithHashes(yaml: string): JsonObject {
  if (!yaml.includes('#')) return {}
  const values = [...yaml.matchAll(UNQUOTED_PROSE)].filter(([, , text]) => /(^|\s)#/.test(text!))
  return Object.fromEntries(values.map(([, key, text]) => [key!, text!.replace(/\s+/g, ' ').trim()]))
}

/** Frontmatter whose closing line was forgotten ends at the first empty one. */
function unclosedEnd(afterOpening: string): RegExpExecArray | null {
  return /^[\w-]+:/.test(afterOpening) ? /\n\n|$/.exec(afterOpening) : null
}

/** Undefined for a name that could not serve as one, such as a path. */
export function nameIn({ frontmatter }: Markdown): string | undefined {
  const name = textOf(frontmatter.name)
  return name && /^[^/\\.\p{Cc}][^/\\\p{Cc}]{0,127}$/u.test(name) ? name : undefined
}

export function descriptionIn({ frontmatter, body }: Markdown): string | undefined {
  return textOf(frontmatter.description) ?? firstParagraph(body)
}

function firstParagraph(body: string): string | undefined {
  const paragraphs = body
    .slice(0, 4096)
    .replace(/<!--[^]*?-->/g, '')
    .split(/\n\s*\n|^(#.*)$/m)
    .map((paragraph = '') => paragraph.replace(/\s+/g, ' ').trim())
    .filter((paragraph) => /[^-=*_# ]/.test(paragraph))
  const text = paragraphs.find((paragraph) => !paragraph.startsWith('#')) ?? paragraphs[0]
  return text?.replace(/^#+ ?/, '').slice(0, 1024)
}

function parseYaml(yaml: string): JsonObject | undefined {
  const plain = readPlainYaml(yaml)
  if (plain) return plain
  if (nestsTooDeep(yaml)) return undefined
  const { parse } = loadYaml()
  try {
    // Aliases could make the result circular, or huge.
    const value: unknown =
      parse(yaml, { logLevel: 'error', prettyErrors: false, uniqueKeys: false, maxAliasCount: 0 }) ?? {}
    return isObject(value) ? value : undefined
  } catch {
    return undefined
  }
}

/** The parser recurses, and where its stack runs out inside a regular expression, Node aborts. */
function nestsTooDeep(yaml: string): boolean {
  const mostLevels = yaml.match(/[[{:?]|-\s/g)?.length ?? 0
  if (mostLevels <= DEEPEST_YAML) return false
  const { Lexer, Parser } = loadYaml()
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme))
    if (parser.stack.length > DEEPEST_YAML) return true
  }
  return false
}

/** Each key keeps its YAML meaning where it has one; otherwise its value is the text as written. */
function readKeyByKey(yaml: string, parse: typeof parseYaml): JsonObject {
  const pairs = yaml.split(/^(?=[\w-]+[ \t]*:)/m).flatMap((chunk) => {
    const [head, key] = /^([\w-]+)[ \t]*:/.exec(chunk) ?? []
    if (!head || !key) return []
    const written = chunk.slice(head.length).replace(/\s+/g, ' ').trim()
    return Object.entries(parse(chunk) ?? { [key]: written.replace(/^(["'])(.*)\1$|^[>|][+-]? /, '$2') })
  })
  return Object.fromEntries(pairs)
}
