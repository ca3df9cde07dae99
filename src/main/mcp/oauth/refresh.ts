import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import type { ErrorView } from '../../../shared/views/common'
import { entryCommand, PlugboardError } from '../../base'
import type { Home } from '../../store'
import { readGrant, type Grant } from './grant'

export interface RefreshOrder {
  name: string
  stale?: string
}

/** The grant with a token other than `stale`: one that another process has fetched meanwhile, or a new one. */
export async function refreshGrant(home: Home, name: string, stale?: string): Promise<Grant | undefined> {
  const grant = await readGrant(home, name)
  if (!grant?.refreshToken || grant.accessToken !== stale) return grant

  const { command, args, env } = entryCommand('refresh')
  const child = spawn(command, args, {
    env: { ...process.env, ...env, PLUGBOARD_HOME: home.dir },
    cwd: home.dir,
    stdio: ['pipe', 'pipe', 'ignore'],
    detached: true,
    windowsHide: true,
  })
  child.stdin.on('error', () => {}).end(JSON.stringify({ name, stale } satisfies RefreshOrder))
  const [said] = await Promise.all([text(child.stdout), once(child, 'exit')])
  if (child.exitCode === 0) return readGrant(home, name)
  if (!said) throw new PlugboardError('refresh-failed', 'The refresh of the sign-in was cut short.')
  const { code, message, hint } = JSON.parse(said) as ErrorView
  throw new PlugboardError(code, message, { hint })
}
