import { execFile, type ChildProcessWithoutNullStreams as Process } from 'node:child_process'
import { once } from 'node:events'
import type { Readable, Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import spawn from 'cross-spawn'
import type { Log } from '../activity'
import { describeError, PlugboardError, within } from '../base'
import { reapOnDeath } from './reaper'
import { familyOf, signalGroups, windowsTreeKill } from './tree'

export interface ChildCommand {
  command: string
  args: string[]
  /** The whole environment; see `childEnvironment`. */
  env: Record<string, string>
  cwd: string
}

export interface Child {
  pid: number
  stdin: Writable
  stdout: Readable
  /** How it ended, such as "exited with code 1", once its output has been read. */
  ended: Promise<string>
  /** Closes stdin, then sends TERM, then KILL, to it and all that it started. Never rejects. */
  stop: () => Promise<void>
}

const GRACE_MS = 1000
const LAST_OUTPUT_MS = 250
const onWindows = process.platform === 'win32'

/** Starts a program in a process group of its own, with stderr drained into `log`. It cannot outlive us. */
export async function startChild(command: ChildCommand, log: Log): Promise<Child> {
  const { child, release } = await spawnWatched(command).catch((error) => {
    const message = `${command.command} could not be started. ${describeError(error).message}`
    throw new PlugboardError('start-failed', log.redact(message))
  })
  // A write to a process that has just died fails; `ended` tells why.
  child.stdin.on('error', () => {})
  log.drain(child.stderr)

  const closed = new Promise((resolve) => child.once('close', resolve))
  const exited = new Promise<string>((resolve) => {
    child.once('exit', (code, signal) =>
      resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`),
    )
  })
  const ended = exited.then(async (how) => {
    // What it leaves behind may hold its pipes open.
    void stop()
    await within(LAST_OUTPUT_MS, closed)
    return how
  })

  let stopping: Promise<void> | undefined
  const stop = (): Promise<void> =>
    (stopping ??= stopTree(child, exited).then(async () => {
      release()
      await within(LAST_OUTPUT_MS, closed)
      for (const stream of child.stdio) stream?.destroy()
    }))
  return { pid: child.pid!, stdin: child.stdin, stdout: child.stdout, ended, stop }
}

async function spawnWatched({
  command,
  args,
  env,
  cwd,
}: ChildCommand): Promise<{ child: Process; release: () => void }> {
  // The reaper takes a while to start, during which a kill would leave the child behind.
  const releaseEarly = reapOnDeath([])
  try {
    // cross-spawn runs Windows' `.cmd` shims through cmd.exe, with their arguments escaped.
    const child = spawn(command, args, { env, cwd, detached: !onWindows, windowsHide: true }) as Process
    if (child.pid === undefined) await once(child, 'spawn')
    return { child, release: reapOnDeath([child.pid!]) }
  } finally {
    releaseEarly()
  }
}

async function stopTree(child: Process, exited: Promise<string>): Promise<void> {
  const pid = child.pid!
  let groups = onWindows ? [] : signalGroups(familyOf(pid), 0)
  const release = reapOnDeath(groups.filter((leader) => leader !== pid))
  child.stdin.end()
  const hasExited = await within(GRACE_MS, exited)
  if (onWindows && !hasExited) {
    await new Promise((resolve) => execFile(...windowsTreeKill(pid), { windowsHide: true }, resolve))
  }

  groups = signalGroups(groups, 'SIGTERM')
  for (const deadline = Date.now() + GRACE_MS; groups.length > 0 && Date.now() < deadline;) {
    await sleep(20)
    groups = signalGroups(groups, 0)
  }
  signalGroups(groups, 'SIGKILL')
  release()
}
