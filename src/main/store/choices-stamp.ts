import { stampOf } from '../base'
import type { Home } from './home'

let attempts = 0

/** Also for a change that turns out to be made already: the user may be repeating one that was cut short. */
export function noteAttemptedChange(): void {
  attempts++
}

/** Differs whenever the user has installed, switched, configured or trusted anything, or a tool is new. */
export function choicesStamp(home: Home): string {
  return stampOf(home.config) + stampOf(home.index) + stampOf(home.trust) + stampOf(home.names) + attempts
}
