import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CLI } from '../../test/support/environment'
import { installAgent } from '../../test/support/real-agents'

const folder = process.env.PLUGBOARD_PEERS ?? join(tmpdir(), 'plugboard-peers')

/** A file of a peer's npm package, which is installed into a scratch folder on first use. */
export function peerFile(name, path) {
  const file = join(folder, 'node_modules', path)
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true })
    execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', folder, name], {
      stdio: 'inherit',
    })
  }
  return file
}

export const claude = () => [installAgent('claude')]
export const codex = () => [installAgent('codex')]
export const plugboard = () => [process.execPath, CLI]

/** Runs a command on a throwaway machine with no network, and returns its output. */
export function runOffline(machine, ...command) {
  return execFileSync('unshare', [process.getuid() === 0 ? '-n' : '-rn', ...command], {
    env: { ...machine.env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    cwd: machine.workspace,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: 2 ** 28,
  })
}
