import type { Refreshed } from '../views/agents'
import type { ErrorView, Progress } from '../views/common'
import type { CallName, InputOf } from './calls'
import type { IntegrationEvents } from './integration'

export const CHANNELS = { call: 'plugboard:call', cancel: 'plugboard:cancel', event: 'plugboard:event' }

/** What changed in the state folder: `setup` is plugins, config and tool lists; `activity` is logs and live servers. */
export type Topic = 'setup' | 'activity' | 'marketplaces'

export interface Events extends IntegrationEvents {
  changed: Topic
  /** What bringing the agents up to date after a change has to tell. */
  refreshed: Refreshed
  progress: { callId: string; progress: Progress }
}

export type SendEvent = <Name extends keyof Events>(name: Name, payload: Events[Name]) => void

/**
 * An error is returned, not thrown, because Electron would keep only its message. A value travels as
 * JSON, which is copied between threads and processes many times faster than objects are.
 */
export type Outcome = { json?: string } | { error: ErrorView }

/** What the preload script gives the page. */
export interface Bridge {
  call<Name extends CallName>(callId: string, name: Name, input: InputOf<Name>): Promise<Outcome>
  cancel(callId: string): void
  onEvent(listener: SendEvent): void
  pathOf(file: File): string
}
