import type { ToolCall } from '../model'
import { namesOf } from '../tools'
import { stringOf } from '../vendors/vendor'

/**
 * Claude Code's `if`, a permission rule such as `Bash(git push *)` or `Edit(*.ts)`. As there, the hook runs
 * when in doubt.
 */
export function meetsCondition(rule: string, { name, input }: ToolCall): boolean {
  const [, tool = rule, pattern] = /^([^(]+)\((.*)\)$/s.exec(rule.trim()) ?? []
  const names = [name, ...namesOf('claude', name), ...(name === 'Write' ? ['Edit'] : [])]
  if (!names.some((one) => fits(tool, one) || one.startsWith(`${tool}__`))) return false
  if (!pattern) return true

  const path = stringOf(input.file_path)?.replaceAll('\\', '/')
  if (path) return fits(`*/${pattern.replace(/^[.~]?\/+/, '').replaceAll('**/', '*')}`, path)
  const command = stringOf(input.command)
  if (name !== 'Bash' || !command || /[$`]/.test(command)) return true
  const parts = [command, ...command.split(/[;&|\n()]/)].map((part) =>
    part.trim().replace(/^(\w+=\S* +)+/, ''),
  )
  const start = pattern.replace(/[: ]\*$/, '')
  return parts.some((part) => fits(start, part) || (start !== pattern && fits(`${start} *`, part)))
}

/** Only `*` is special. */
function fits(pattern: string, text: string): boolean {
  const [first = '', ...pieces] = pattern.split('*')
  const last = pieces.pop()
  if (last === undefined) return text === first
  if (!text.startsWith(first)) return false
  let position = first.length
  for (const piece of pieces) {
    const found = text.indexOf(piece, position)
    if (found < 0) return false
    position = found + piece.length
  }
  return text.slice(position).endsWith(last)
}
