// Gives an agent the hooks of a plugin, and translates those that were written for another.
export type { Command, HookHost } from './model'
export { OPENCODE_HOOKS_SOURCE } from './opencode-source'
export { renderHooks } from './render'
export { describeRoute, routeHooks, type HookSetRoute } from './route'
export { builtInSubagent } from './subagent-names'
