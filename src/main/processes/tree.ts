import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'

/** Signals the process groups that these pids lead, and returns the pids whose group exists. */
export function signalGroups(leaders: number[], signal: NodeJS.Signals | 0): number[] {
  return leaders.filter((leader) => {
    try {
      return process.kill(-leader, signal)
    } catch {
      return false
    }
  })
}

/** The process and all below it. Some of them, such as browsers, lead groups of their own. */
export function familyOf(pid: number): number[] {
  return [pid, ...(childrenOf(pid).match(/\d+/g) ?? []).flatMap((child) => familyOf(Number(child)))]
}

function childrenOf(pid: number): string {
  if (process.platform !== 'linux')
    return spawnSync('pgrep', ['-P', `${pid}`], { encoding: 'utf8' }).stdout ?? ''
  try {
    const threads = readdirSync(`/proc/${pid}/task`)
    return threads.map((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8')).join(' ')
  } catch {
    // It ended meanwhile.
    return ''
  }
}

/** Windows has no groups to signal, but it can end a tree for as long as its root lives. */
export function windowsTreeKill(pid: number): [command: string, args: string[]] {
  return [windowsProgram('taskkill.exe'), ['/pid', `${pid}`, '/T', '/F']]
}

/** By full path, since Windows would look in the working folder first. */
export function windowsProgram(name: string): string {
  return `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\${name}`
}
