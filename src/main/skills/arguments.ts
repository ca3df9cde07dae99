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
