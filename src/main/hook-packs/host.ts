import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Log } from '../activity'
import { entryCommand, resolveInside } from '../base'
import type { HookPack } from '../bundles'
import { placeVariables } from '../launch'
import { childEnvironment, startChild } from '../processes'
import type { Effective } from '../settings'
import type { Home } from '../store'
import { REPLY_MARK, type HookEvent, type HookReply } from './protocol'

/** The process of one hook pack. It takes one event at a time. */
export interface PackProcess {
  /** The reply, or else how the process ended. */
  send: (event: HookEvent) => Promise<HookReply>
  hasEnded: boolean
  stop: () => Promise<void>
}

export async function startPackProcess(
  { spec, plugin }: Effective<HookPack>,
  { home, workspace, log }: { home: Home; workspace?: string; log: Log },
): Promise<PackProcess> {
  const { root, dataDir } = plugin!
  const { command, args, env } = entryCommand('hook-host')
  // Compiled TypeScript is kept here, since a file added to the bundle would count as an alteration.
  const cacheFolder = join(home.dir, 'cache', 'hooks')
  mkdirSync(dataDir, { recursive: true, mode: 0o700 })
  const child = await startChild(
    {
      command,
      args: [...args, resolveInside(root, spec.handler), spec.exportName, cacheFolder],
      env: { ...(await childEnvironment(home)), ...placeVariables(plugin, workspace), ...env },
      cwd: workspace ?? dataDir,
    },
    log,
  )

  let deliver: ((reply: HookReply) => void) | undefined
  createInterface({ input: child.stdout }).on('line', (line) => {
    const reply = parseReply(line)
    if (reply) deliver?.(reply)
    else log.write(line, 'stdout')
  })
  const host: PackProcess = {
    send: (event) =>
      new Promise((resolve) => {
        deliver = resolve
        child.stdin.write(`${JSON.stringify(event)}\n`)
      }),
    hasEnded: false,
    stop: child.stop,
  }
  void child.ended.then((how) => {
    host.hasEnded = true
    deliver?.({ messages: [], error: `Its process ${how}.` })
  })
  return host
}

function parseReply(line: string): HookReply | undefined {
  try {
    return line.startsWith(REPLY_MARK) ? (JSON.parse(line.slice(REPLY_MARK.length)) as HookReply) : undefined
  } catch {
    // Other output landed in the middle of it. The time limit ends the wait.
    return undefined
  }
}
