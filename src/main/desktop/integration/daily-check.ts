import type { ServiceHost } from '../service-host'
import { readPreferences } from './preferences'

/** A timer of a day would miss its hour on a computer that sleeps. */
const LOOK_EVERY_MS = 60 * 60 * 1000

/** Looks for updates where the user has turned that on and a day has passed. */
export function checkIfAllowed(services: ServiceHost): void {
  if (readPreferences().checksDaily) void services.call('install.checkUpdatesDaily')
}

export function keepChecking(services: ServiceHost): void {
  checkIfAllowed(services)
  setInterval(() => checkIfAllowed(services), LOOK_EVERY_MS).unref()
}
