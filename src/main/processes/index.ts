// Starts and stops child processes, each with its whole tree.
export { startChild, type Child, type ChildCommand } from './child'
export { childEnvironment, hasBarePath, searchPath, userEnvironment } from './environment'
export { findProgram, isPathLike } from './find-program'
