import { errorCode, within } from '../base'
import type { Supervised } from '../launch'

type Attempt<C> = (signal: AbortSignal) => Promise<C>

/** A server of the other kind may accept our stream and then never say a word on it. */
const HEAD_START_MS = 1500

/** The errors that say most about a server, best first. The wrong transport gives only an HTTP status. */
const TELLING = ['sign-in-needed', 'unauthorized', 'start-failed', 'timeout']

/** Tries `second` too once `first` has failed or is slow, and keeps whichever connects. */
export async function firstToWork<C extends Supervised>(
  first: Attempt<C>,
  second: Attempt<C>,
  signal: AbortSignal,
): Promise<C> {
  const race = new AbortController()
  const either = AbortSignal.any([signal, race.signal])
  const attempts = [first(either)]
  const early = await within(
    HEAD_START_MS,
    attempts[0]!.catch(() => undefined),
  )
  if (early) return early
  signal.throwIfAborted()

  attempts.push(second(either))
  try {
    const winner = await Promise.any(attempts)
    race.abort()
    for (const attempt of attempts)
      attempt.then((other) => (other === winner ? undefined : other.close())).catch(() => {})
    return winner
  } catch (failure) {
    const errors = (failure as AggregateError).errors as unknown[]
    throw TELLING.flatMap((code) => errors.filter((error) => errorCode(error) === code))[0] ?? errors.at(-1)
  }
}
