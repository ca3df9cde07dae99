// A hook in its own agent runs as written, with no program in between.
import type { JsonObject } from '../base'
import { objectOf, type Dialect, type Hook } from '../bundles'
import { fillShellCommand, fillText, pluginVariables, quoteForSh, rootVariables } from './command-line'
import type { PluginPlaces } from './model'

/** One handler in a host's hooks file. */
export interface HooksFileEntry {
  event: string
  matcher?: string
  handler: JsonObject
}

/** Compiled Python would land in the plugin's folder, and Codex's approval covers each byte of that. */
export const KEEP_FOLDER_CLEAN = { PYTHONDONTWRITEBYTECODE: '1' }

interface Delivery extends PluginPlaces {
  loadedFrom?: string
  renameMcpTool: (name: string) => string | undefined
  platform?: NodeJS.Platform
}

export function directEntry(host: Dialect, hook: Hook, delivery: Delivery): HooksFileEntry {
  const { matcher: _, ...written } = hook.written
  const matcher = hook.matcher?.replace(/mcp__[\w-]+/g, (name) => delivery.renameMcpTool(name) ?? name)
  const handler = hook.type === 'command' ? withVariables(host, written, delivery) : written
  return { event: hook.event, matcher, handler }
}

function withVariables(host: Dialect, written: JsonObject, delivery: Delivery): JsonObject {
  const { command, args, shell, env } = written
  const isElsewhere = !!delivery.loadedFrom
  const variables = {
    ...KEEP_FOLDER_CLEAN,
    ...pluginVariables(host, delivery),
    ...(isElsewhere && rootVariables(host, delivery)),
  }
  if (host === 'gemini' || host === 'copilot') {
    // The host would fill in the folder that it loads.
    const lines = ['command', 'bash'].filter((key) => isElsewhere && typeof written[key] === 'string')
    const filled = lines.map((key) => [key, fillShellCommand(written[key] as string, delivery)] as const)
    return { ...written, ...Object.fromEntries(filled), env: { ...variables, ...objectOf(env) } }
  }
  if (typeof command !== 'string') return written

  const isWindows = (delivery.platform ?? process.platform) === 'win32'
  if (Array.isArray(args)) {
    const filled = args.map((arg) => fillText(String(arg), delivery))
    return { ...written, command: fillText(command, delivery), args: filled }
  }
  if (shell === 'powershell' || (isWindows && host !== 'claude')) {
    return { ...written, command: fillText(command, delivery) }
  }
  const exports = Object.entries(variables).map(([name, value]) => `${name}=${quoteForSh(value)}`)
  return { ...written, command: `export ${exports.join(' ')}; ${fillShellCommand(command, delivery)}` }
}
