import type { SendEvent } from '../../../shared/contract/bridge'
import type { HandlersOf } from '../../../shared/contract/calls'
import type { Task } from '../../../shared/views/common'
import type { Home } from '../../store'

export interface Context {
  home: Home
  task: Task
  send: SendEvent
  /** Opens a web address in the browser. */
  openUrl: (url: string) => void
}

export type Handlers<Feature extends string> = HandlersOf<Feature, Context>

const cleanups: (() => unknown)[] = []

/** For whatever outlives the call that started it, such as a server or a staged install. */
export function onQuit(cleanup: () => unknown): void {
  cleanups.push(cleanup)
}

export async function runCleanups(): Promise<void> {
  await Promise.allSettled(cleanups.map(async (cleanup) => await cleanup()))
}
