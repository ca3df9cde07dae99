import { spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import { entryCommand } from '../base'

// A killed process cannot stop its children, so a reaper does. Each line on its stdin is the whole list
// of them; the pipe closes however we end, and the last list is then put down.

const POSIX_SCRIPT = `
while read -r line; do leaders=$line; done
[ -n "$leaders" ] || exit 0
family() { for pid; do echo "$pid"; family $(pgrep -P "$pid"); done; }
leaders=$(family $leaders)
for pid in $leaders; do kill -s TERM -- "-$pid"; done
sleep 1
for pid in $leaders; do kill -s KILL -- "-$pid"; done`

function reaperCommand(): { command: string; args: string[]; env: NodeJS.ProcessEnv } {
  if (process.platform !== 'win32') {
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` }
    return { command: '/bin/sh', args: ['-c', POSIX_SCRIPT, 'plugboard-reaper'], env }
  }
  const { command, args, env } = entryCommand('reaper')
  return { command, args: [...args, String(performance.timeOrigin)], env: { ...process.env, ...env } }
}

const watched = new Set<number[]>()
let pipe: Socket | undefined

/** Has these process groups ended if we die, until the returned function is called. */
export function reapOnDeath(leaders: number[]): () => void {
  watched.add(leaders)
  tellReaper()
  return () => {
    watched.delete(leaders)
    tellReaper()
  }
}

function tellReaper(): void {
  if (watched.size > 0) pipe ??= startReaper()
  pipe?.write(`${[...watched].flat().join(' ')}\n`)
  if (watched.size > 0) return
  pipe?.end()
  pipe = undefined
}

function startReaper(): Socket {
  const { command, args, env } = reaperCommand()
  const reaper = spawn(command, args, {
    env,
    cwd: '/',
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  })
  const stdin = reaper.stdin as Socket
  const forget = (): void => {
    if (pipe === stdin) pipe = undefined
  }
  reaper.on('error', forget).on('exit', forget).unref()
  return stdin.on('error', forget).unref()
}
