import type { DiagnosticCode } from '../../shared/codes'

/** A command of ours in backticks, or one of its flags. */
const COMMAND_LINE = /`plugboard [^`]*`|(^|\s)--[a-z]/
const SENTENCE = /(?:`[^`]*`|[^.?!]|[.?!](?=\S))+[.?!]?/g

const REPAIR = 'Repair it under Diagnostics.'

/** Where the window has the same remedy, and no button for it is beside the message. */
const IN_THE_WINDOW: Partial<Record<string, string>> = {
  'damaged-store': REPAIR,
  'files-gone': REPAIR,
  pinned: 'Unpin it on its Versions tab.',
  'sign-in-needed': 'Sign in on its page.',
  'untrusted-workspace': 'Review them under Settings, Workspace.',
}

/** Hints are written for both front ends. The window leaves out the sentences that say what to type. */
export function windowHint({ code, hint = '' }: { code: DiagnosticCode; hint?: string }): string | undefined {
  if (!COMMAND_LINE.test(hint)) return hint || undefined
  const plain = hint.match(SENTENCE)!.filter((sentence) => !COMMAND_LINE.test(sentence))
  return [plain.join('').trim(), IN_THE_WINDOW[code]].filter(Boolean).join(' ') || undefined
}
