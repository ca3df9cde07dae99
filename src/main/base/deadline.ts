/** A longer timer fires at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1

/** Settles as `work` does, or rejects with the signal's reason as soon as it aborts. */
export function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error)
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
    if (signal.aborted) abort()
  })
}

/** What `work` gives, or undefined where it takes longer than that. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), milliseconds)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}

/** Aborts with `signal`, or after a time. Node 20 collects an `AbortSignal.timeout` that is only combined. */
export function timeLimit(milliseconds: number, signal?: AbortSignal): AbortSignal {
  const limit = new AbortController()
  setTimeout(() => limit.abort(new Error('No answer came in time.')), milliseconds).unref()
  return AbortSignal.any(signal ? [signal, limit.signal] : [limit.signal])
}

/** Blocks the thread. For short waits inside synchronous file work. */
export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
}
