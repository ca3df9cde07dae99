const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\S)+/gs
const QUOTING = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(["'\s])/gs

export interface Arguments {
  /** As typed. */
  whole: string
  words: (string | undefined)[]
}

/** Splits as a shell would, but expands nothing. A lone quote, or the backslash of a Windows path, is text. */
export function parseArguments(whole: string): Arguments {
  const unquote = (_: string, double?: string, single?: string, escaped?: string): string =>
    double?.replace(/\\(["\\])/g, '$1') ?? single ?? escaped!
  return { whole, words: (whole.match(WORD) ?? []).map((word) => word.replace(QUOTING, unquote)) }
}

/** Claude Code's rules, in one pass, so that nothing inside an argument is substituted. */
export function substituteArguments(text: string, { whole, words }: Arguments, names: string[] = []): string {
  const token = tokenPattern(names)
  let namesArguments = false
  const filled = text.replace(
    token,
    (written, escape: string, indexed?: string, bare?: string, name?: string) => {
      if (escape) return written.slice(1)
      const value = name === 'ARGUMENTS' ? whole : words[name ? names.indexOf(name) : Number(indexed ?? bare)]
      namesArguments ||= name === 'ARGUMENTS' || indexed !== undefined
      return value ?? (name ? '' : written)
    },
  )
  return namesArguments || !whole.trim() ? filled : `${filled}\n\nARGUMENTS: ${whole}`
}

function tokenPattern(names: string[]): RegExp {
  const known = ['ARGUMENTS', ...names.filter((name) => /^[\w-]+$/.test(name))]
  const longestFirst = known.sort((a, b) => b.length - a.length).join('|')
  return new RegExp(String.raw`(\\?)\$(?:ARGUMENTS\[(\d+)\]|(?:(\d+)|(${longestFirst}))(?!\w))`, 'g')
}

interface TakesArguments {
  kind: string
  argumentHint?: string
  argumentNames?: string[]
}

/** For an agent that fills in nothing, or only all the arguments at once under the mark `whole`. */
export function withArgumentsExplained(text: string, skill: TakesArguments, whole?: string): string {
  const { kind, argumentHint, argumentNames = [] } = skill
  // Elsewhere a `$1` is more often a shell's or a price.
  const countsWords = kind === 'command' || argumentHint !== undefined
  const first = firstPosition(text)
  const meanings = new Set<string>()
  const explained = text.replace(
    tokenPattern(argumentNames),
    (written, escape: string, indexed?: string, bare?: string, name?: string) => {
      if (escape) return kind === 'command' ? written.slice(1) : written
      if (name === 'ARGUMENTS') {
        if (!whole) meanings.add('<arguments> stands for all of them')
        return whole ?? '<arguments>'
      }
      const position = name ? argumentNames.indexOf(name) + 1 : Number(indexed ?? bare) + 1 - first
      const mark = indexed ? `<argument ${position}>` : written
      if (countsWords || !bare) meanings.add(`${mark} stands for number ${position}`)
      return mark
    },
  )
  if (meanings.size === 0) return explained
  const source = whole
    ? `The arguments are "${whole}"`
    : 'The arguments are what the user wrote with this request'
  return `(${source}. Below, ${[...meanings].join(', ')}.)\n\n${explained}`
}

/** For an agent that counts arguments from `$1`. */
export function withArgumentsFromOne(text: string, names: string[] = []): string {
  const shift = 1 - firstPosition(text)
  return text.replace(
    tokenPattern(names),
    (written, escape: string, indexed?: string, bare?: string, name?: string) => {
      if (escape || name === 'ARGUMENTS') return written
      return `$${name ? names.indexOf(name) + 1 : Number(indexed ?? bare) + shift}`
    },
  )
}

/** Claude Code counts from zero now, but a text that never does was written for counting from one. */
const firstPosition = (text: string): number => (/\$(0(?!\w)|ARGUMENTS\[)/.test(text) ? 0 : 1)
