import { LIMITS } from '../../../base/limits'
import { chooseWorkspace } from '../../../gateway/workspace'

export function currentWorkspace(): string | undefined {
  return chooseWorkspace(process.cwd())
}

/** JSON from the command line or, for `-`, from stdin, where it stays out of the shell's history. */
export async function parseArgument(
  typed: string,
  subject: string,
  maxBytes: number = LIMITS.manifestBytes,
): Promise<unknown> {
  const [{ parseJson }, { readStdin }] = await Promise.all([
    import('../../../base/json'),
    import('../../read-stdin'),
  ])
  return parseJson(typed === '-' ? await readStdin(maxBytes) : typed, subject)
}
