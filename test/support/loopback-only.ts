import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { PROJECT } from './environment'

/** The program and arguments that run a command where loopback is the only network. Linux only. */
export function withLoopbackOnly(...command): [string, string[]] {
  const shell = ['sh', '-c', 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"', 'sh']
  return ['unshare', [process.getuid() === 0 ? '-n' : '-rn', ...shell, ...command]]
}

/** Runs a TypeScript program in that way, and returns its output. */
export function runWithLoopbackOnly(script, ...args) {
  const program = [process.execPath, join(PROJECT, 'node_modules/jiti/lib/jiti-cli.mjs'), script, ...args]
  return execFileSync(...withLoopbackOnly(...program), {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  })
}
