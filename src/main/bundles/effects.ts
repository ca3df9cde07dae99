import { componentKey, type ComponentKind } from '../../shared/components'
import { sha256, sortedJson } from '../base'
import type { Bundle, HookPack, LspServer, McpServer } from './model'
import { variablesOf } from './placeholders'

export type Runnable = Pick<Bundle, 'mcpServers' | 'lspServers' | 'hookPacks' | 'options'>
type Part = McpServer | LspServer | HookPack

/** Fields that cannot make a part run, send or read anything else. Every other field needs a yes to change. */
const HARMLESS_FIELD = /^(description|path|npmInstallIn|extensionToLanguage|maxRestarts|\w+TimeoutMs)$/

/** A server that is listed without an address contacts nothing. */
export const isUsable = (server: McpServer): boolean => !('url' in server) || server.url !== ''

/** By component key, a digest of what each part runs, contacts and reads. A yes is given to these. */
export function effectsOf(bundle: Runnable): Record<string, string> {
  const entries = (kind: ComponentKind, parts: Part[]): [string, string][] =>
    parts.map((part) => [componentKey({ kind, name: part.name }), effectOf(part, bundle)])
  return Object.fromEntries([
    ...entries('mcp', bundle.mcpServers.filter(isUsable)),
    ...entries('lsp', bundle.lspServers),
    ...entries('hook-pack', bundle.hookPacks),
  ])
}

export function effectOf(part: Part, { options }: Runnable): string {
  const fields = Object.entries(part).filter(([field]) => !HARMLESS_FIELD.test(field))
  // An option's default fills its placeholder, so it is part of the command.
  const keys = 'handler' in part ? [] : variablesOf(part).map(({ placeholder }) => placeholder.key)
  const defaults = Object.fromEntries(
    options.filter(({ key }) => keys.includes(key)).map((option) => [option.key, option.default]),
  )
  return digestOf([Object.fromEntries(fields), defaults])
}

export function digestOf(value: unknown): string {
  return sha256(sortedJson(value)).slice(0, 32)
}
