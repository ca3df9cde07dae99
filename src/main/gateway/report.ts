import { describeError } from '../base'

/** A failure as one text for an agent. */
export function explain(error: unknown): string {
  const { message, hint } = describeError(error)
  return hint ? `${message} ${hint}` : message
}

/** Agents keep their servers' stderr as a log. */
export function report(text: string): void {
  console.error(`plugboard: ${text.replace(/\p{Cc}+/gu, ' ')}`)
}

/** For work on the side, such as a status file on a full disk, whose failure must not end a gateway. */
export async function orReport<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work()
  } catch (error) {
    report(explain(error))
    return undefined
  }
}
