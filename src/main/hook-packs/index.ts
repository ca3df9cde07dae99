// Runs hook packs, each in a child process.
export { packsFor } from './listeners'
export { HookPool } from './pool'
