// Turns a server's entry into what is started or contacted, and keeps that running.
export { configureCommand, ENTRY_FAULTS, inSeconds, SetupNeeded, trustHint } from './errors'
export { prepareProgram, prepareRemote } from './launch'
export { outsideValue } from './look-up'
export { placeVariables } from './program'
export type { RemoteLaunch } from './remote'
export { stopped, Supervisor, type Supervised } from './supervisor'
