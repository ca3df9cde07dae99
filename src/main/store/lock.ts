import { closeSync, mkdirSync, openSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorCode, PlugboardError } from '../base'
import type { Home } from './home'

// These are the kernel's file locks, so one is free the moment its holder dies.
// The library is pinned: its 1.6 crashes Node 20. Its addon is loaded directly, since the library's own
// search for it takes 7 ms, which is a tenth of a command.
const ADDON = `fs-native-extensions/prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`

interface Addon {
  /** Throws EAGAIN where another holds the lock. A length of 0 stands for the whole file. */
  tryLock: (descriptor: number, offset: number, length: number, exclusive: boolean) => void
}

const PATIENCE_MS = 120_000

/** Proof that the store's lock is held. Functions that change the store ask for one. */
export interface StoreLock {
  readonly home: Home
}

/** Takes the lock if it is free, and returns what releases it. */
export function tryFileLock(file: string): (() => void) | undefined {
  const { tryLock } = createRequire(import.meta.url)(ADDON) as Addon
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  const descriptor = openSync(file, 'a+', 0o600)
  try {
    tryLock(descriptor, 0, 0, true)
    return () => closeSync(descriptor)
  } catch (error) {
    closeSync(descriptor)
    if (errorCode(error) === 'EAGAIN') return undefined
    throw error
  }
}

/** Not re-entrant. */
export async function withFileLock<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS
  let release: (() => void) | undefined
  // Polled, because a blocking wait would take a pool thread that the holder may need.
  while (!(release = tryFileLock(file))) {
    if (Date.now() > deadline) {
      throw new PlugboardError('busy', `Another Plugboard process has held ${file} for two minutes.`, {
        hint: 'Wait for it to finish, or end it.',
      })
    }
    await sleep(2 + Math.random() * 10)
  }
  try {
    return await work()
  } finally {
    release()
  }
}

export function withStoreLock<T>(home: Home, work: (lock: StoreLock) => T | Promise<T>): Promise<T> {
  return withFileLock(join(home.dir, 'store.lock'), () => work({ home }))
}
