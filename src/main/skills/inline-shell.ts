import { INLINE_SHELL } from '../bundles'

// Claude Code runs !`command`, and a fence opened with ```!, before the model sees the text.
// The patterns start at the mark and then look back, which is many times faster.
const FENCE_OPENER = /!(?<=```!|~~~!)[ \t]*\n?/g
const INLINE_OPENER = /!(?=`)(?<=^!|\s!)/g

const TOKEN = String.raw`\$(?:\{CLAUDE_\w+\}|[\w-]+(?:\[\d+\])?)`
const HOST_TOKEN = new RegExp(TOKEN, 'g')
const MARK_BY_TOKEN = new RegExp(`!(?<=${TOKEN}[\`~]{0,2}!)|!(?=${TOKEN})`, 'g')

const NOTICE = 'not run; run it yourself if you need its output'

/** The same text with its inline shell commands shown, in a form that no host runs. */
export function withInertShell(text: string): string {
  if (!text.includes('!')) return text
  const inert = rewriteOpeners(text)
  // A host fills in arguments first, and an empty one could join the parts of an opener.
  const joined = inert.replace(HOST_TOKEN, '')
  return rewriteOpeners(joined) === joined ? inert : inert.replace(MARK_BY_TOKEN, '&excl;')
}

function rewriteOpeners(text: string): string {
  return text.replace(FENCE_OPENER, `sh\n# ${NOTICE}\n`).replace(INLINE_OPENER, `(${NOTICE}) `)
}

/** The text in pieces: its inline shell commands, and what stands between them. */
export function splitAtShell(text: string): { text: string; isShell: boolean }[] {
  const pieces = []
  let copied = 0
  for (const { 0: whole, 1: inline, 2: fenced, index } of text.matchAll(INLINE_SHELL)) {
    pieces.push(
      { text: text.slice(copied, index), isShell: false },
      { text: (inline ?? fenced!).trim(), isShell: true },
    )
    copied = index + whole.length
  }
  return [...pieces, { text: text.slice(copied), isShell: false }]
}
