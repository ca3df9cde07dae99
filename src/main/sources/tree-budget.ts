import { inMiB, LIMITS, PlugboardError } from '../base'

/** Returns what counts one entry of a bundle, and throws once a limit is passed. */
export function treeBudget(subject: string): (bytes: number) => void {
  let entries = 0
  let total = 0
  return (bytes) => {
    total += bytes
    if (++entries > LIMITS.bundleEntries) {
      const limit = LIMITS.bundleEntries.toLocaleString('en')
      throw new PlugboardError(
        'too-large',
        `${subject} holds more than the limit of ${limit} files and folders.`,
      )
    }
    if (total > LIMITS.bundleBytes) throw tooManyBytes(subject)
  }
}

export function tooManyBytes(subject: string): PlugboardError {
  return new PlugboardError(
    'too-large',
    `${subject} holds more than the limit of ${inMiB(LIMITS.bundleBytes)}.`,
  )
}
