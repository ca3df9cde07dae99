import { markNumbers } from '../../../../shared/exact-numbers'
import { LIMITS } from '../../../base'
import { chooseWorkspace } from '../../../gateway'

export function currentWorkspace(): string | undefined {
  return chooseWorkspace(process.cwd())
}

/** JSON from the command line or, for `-`, from stdin, where it stays out of the shell's history. */
export async function parseArgument(typed: string, subject: string): Promise<unknown> {
  const { parseJson } = await import('../../../base/json/json')
  return parseJson(await textOf(typed, LIMITS.manifestBytes), subject)
}

/** The same for a tool's arguments, whose numbers must reach it as they were typed. */
export async function parseToolArguments(typed: string): Promise<unknown> {
  const { parseJson } = await import('../../../base/json/json')
  const text = await textOf(typed, LIMITS.messageBytes)
  // Parsed as typed first, so that an error names the right place.
  parseJson(text, 'The argument')
  return parseJson(markNumbers(text, true), 'The argument')
}

async function textOf(typed: string, maxBytes: number): Promise<string> {
  return typed === '-' ? (await import('../../read-stdin')).readStdin(maxBytes) : typed
}
