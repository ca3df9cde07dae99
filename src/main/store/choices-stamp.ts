import { stampOf } from '../base'
import type { Home } from './home'

/** Differs whenever the user has installed, switched, configured or trusted anything. */
export function choicesStamp(home: Home): string {
  return stampOf(home.config) + stampOf(home.index) + stampOf(home.trust)
}
