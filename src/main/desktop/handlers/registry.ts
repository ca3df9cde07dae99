import type { CallName } from '../../../shared/contract/calls'
import type { Context } from './context'

type Handler = (input: unknown, context: Context) => unknown

// A feature's services are loaded when it is first called.
const FEATURES = {
  agents: () => import('./agents'),
  diagnostics: () => import('./diagnostics'),
  discover: () => import('./discover'),
  files: () => import('./files'),
  gateway: () => import('./gateway'),
  install: () => import('./install'),
  options: () => import('./options'),
  plugins: () => import('./plugins'),
  projects: () => import('./projects'),
  servers: () => import('./servers'),
  settings: () => import('./settings'),
  tools: () => import('./tools'),
}

export async function handlerFor(name: CallName): Promise<Handler> {
  const [feature] = name.split('.')
  const { handlers } = await FEATURES[feature as keyof typeof FEATURES]()
  return (handlers as Record<CallName, Handler>)[name]
}
