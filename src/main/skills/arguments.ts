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
export function substituteArguments(
  body: string,
  { whole, words }: Arguments,
  skill: TakesArguments,
): string {
  const { text, argumentNames: names = [] } = withPositionsNamed(body, skill)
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

/** A `$1` that is neither escaped, nor a price such as `$1.50`, nor a field in an awk program. */
const POSITION = /\$(?<!\\\$)(\d)(?!\w|[.,]\d)(?<!\bawk\b[^'\n]{0,40}'[^']{0,200})/g

/** Claude Code counts from zero now, but many a text was written for counting from one. Undefined for neither. */
function firstPosition(
  text: string,
  { kind, argumentHint, argumentNames }: TakesArguments,
): 0 | 1 | undefined {
  if (argumentNames?.length || text.includes('$ARGUMENTS[')) return 0
  if (!/\$[01]/.test(text)) return undefined
  const [isCommand, hasHint] = [kind === 'command', argumentHint !== undefined]
  // In a block of code, a `$1` is more often a shell's.
  const telling = isCommand && hasHint ? text : text.replace(/```.*?```/gs, '')
  const found = new Set(telling.match(POSITION))
  if (found.has('$0')) return 0
  return found.has('$1') && (isCommand || hasHint) ? 1 : undefined
}

/** Where a text counts from one, its `$1` becomes the named `$arg1`, which means the same by every route. */
export function withPositionsNamed(
  text: string,
  skill: TakesArguments,
): { text: string; argumentNames?: string[] } {
  if (firstPosition(text, skill) !== 1) return { text, argumentNames: skill.argumentNames }
  let highest = 0
  const named = text.replace(POSITION, (written, digit: string) => {
    highest = Math.max(highest, Number(digit))
    return digit === '0' ? written : `$arg${digit}`
  })
  return { text: named, argumentNames: Array.from({ length: highest }, (_, index) => `arg${index + 1}`) }
}

interface Token {
  written: string
  isEscaped: boolean
  /** Which word it stands for, from one. Undefined where it is text. */
  position?: number | 'all'
}

function replaceTokens(text: string, skill: TakesArguments, replace: (token: Token) => string): string {
  const { argumentNames = [] } = skill
  const counted = firstPosition(text, skill) === 0 ? [...text.matchAll(POSITION)] : []
  const places = new Set(counted.map(({ index }) => index))
  return text.replace(
    tokenPattern(argumentNames),
    (written, escape: string, indexed?: string, bare?: string, name?: string, at?: number) => {
      if (escape || (bare && !places.has(at!))) return replace({ written, isEscaped: !!escape })
      const index = name ? argumentNames.indexOf(name) : Number(indexed ?? bare)
      return replace({ written, isEscaped: false, position: name === 'ARGUMENTS' ? 'all' : index + 1 })
    },
  )
}

/** For an agent that fills in nothing, or only all the arguments at once under the mark `whole`. */
export function withArgumentsExplained(text: string, skill: TakesArguments, whole?: string): string {
  const meanings = new Set<string>()
  const explained = replaceTokens(text, skill, ({ written, isEscaped, position }) => {
    if (!position) return isEscaped && skill.kind === 'command' ? written.slice(1) : written
    if (position === 'all') {
      if (!whole) meanings.add('<arguments> stands for all of them')
      return whole ?? '<arguments>'
    }
    const mark = written.endsWith(']') ? `<argument ${position}>` : written
    meanings.add(`${mark} stands for number ${position}`)
    return mark
  })
  if (meanings.size === 0) return explained
  const source = whole
    ? `The arguments are "${whole}"`
    : 'The arguments are what the user wrote with this request'
  return `(${source}. Below, ${[...meanings].join(', ')}.)\n\n${explained}`
}

/** A dollar sign that OpenCode does not fill in. Our script there takes the invisible joiner out afterwards. */
export const SHIELDED_DOLLAR = '$\u2060'

/** For OpenCode, which counts from `$1`, knows no escape, and takes every `$N` for an argument. */
export function withArgumentsFromOne(text: string, skill: TakesArguments): string {
  const used = new Set<Token['position']>()
  const counted = replaceTokens(text, skill, ({ written, isEscaped, position }) => {
    if (!position) return SHIELDED_DOLLAR + written.slice(isEscaped ? 2 : 1)
    used.add(position)
    return position === 'all' ? written : `$${position}`
  })
  if ([...used].every((position) => position === 'all')) return counted
  // Its highest number takes all the remaining words, so that is one which is never reached.
  return `${counted}${used.has('all') ? '' : '\n\nARGUMENTS: $ARGUMENTS'}$99999`
}
