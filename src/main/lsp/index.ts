// Talks to language servers.
export type { Question } from './answer'
export { LspPool } from './pool'
export { lspClaims, lspConflicts, type FileClaim } from './routing'
