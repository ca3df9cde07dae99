// The logs of servers, and the journal of what they did.
export { activityFolder, readEvents, recordActivity } from './events'
export { flushJournals } from './journal'
export { easeFlood, Log, readLog } from './log'
