import { basename } from 'node:path'
import { pathToFileURL } from 'node:url'
import { PlugboardError, type JsonObject } from '../../base'
import { METHOD_NOT_FOUND, UpstreamError, type CallOptions } from '../../mcp'
import type { Caller } from '../caller'
import type { Server } from '../exposed-tools'

// To a server the gateway is a client that can do what the agent can, and whose root is the workspace.

export function offeredCapabilities(
  { elicitation, sampling, roots }: JsonObject,
  workspace?: string,
): JsonObject {
  return {
    ...(elicitation !== undefined && { elicitation }),
    ...(sampling !== undefined && { sampling }),
    ...(roots !== undefined && workspace && { roots: {} }),
  }
}

export function answerAlone(method: string, workspace?: string): Promise<JsonObject> {
  if (method !== 'roots/list')
    return Promise.reject(new UpstreamError(METHOD_NOT_FOUND, 'No call is under way to ask about.'))
  return Promise.resolve({
    roots: workspace ? [{ uri: pathToFileURL(workspace).href, name: basename(workspace) }] : [],
  })
}

export function callOptions({ signal, onProgress, ask }: Caller, workspace?: string): CallOptions {
  return {
    signal,
    onProgress,
    onRequest: (method, params, withdrawn) =>
      ask && method !== 'roots/list' ? ask({ method, params }, withdrawn) : answerAlone(method, workspace),
  }
}

/** JSON can be read at a depth at which it cannot be written, and the SDK would then answer nothing at all. */
export function forwardable(result: JsonObject): JsonObject {
  try {
    JSON.stringify(result)
    return result
  } catch {
    throw new PlugboardError('too-deep', 'Its answer is nested too deeply to be passed on.')
  }
}

/** Rethrows a failure with the name of its server, which the pool's errors leave out. */
export function blame({ id }: Server, error: unknown): never {
  if (!(error instanceof PlugboardError)) throw error
  throw new PlugboardError(error.code, `MCP server "${id}": ${error.message}`, {
    hint: error.hint,
    cause: error,
  })
}
