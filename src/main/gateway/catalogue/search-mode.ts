import type { Tool } from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { isObject, validate, type JsonObject } from '../../base'
import type { Catalogue } from './model'

export const SEARCH_TOOL: Tool = {
  name: 'tools_search',
  description:
    'Find the tools that the installed plugins offer: MCP servers, skills (skills_search) and language servers. ' +
    'Gives the name, description and input schema of each match. Without a query it gives all names. ' +
    'Run a match with the tool that its `runWith` names.',
  inputSchema: {
    type: 'object',
    properties: {
      query: { type: 'string', description: 'Words for what you want to do, or the name of a tool' },
      limit: { type: 'integer', minimum: 1, maximum: 50, default: 8 },
    },
  },
  annotations: { readOnlyHint: true },
}

const CALL_INPUT: Tool['inputSchema'] = {
  type: 'object',
  properties: {
    name: { type: 'string' },
    arguments: {
      type: 'object',
      additionalProperties: true,
      description: 'As the input schema of the tool describes',
    },
  },
  required: ['name'],
}

// Agents ask for approval by tool, so with only one of these a yes to a read would cover every write.

export const READ_TOOL: Tool = {
  name: 'tools_read',
  description: 'Run a read-only tool that tools_search found.',
  inputSchema: CALL_INPUT,
  annotations: { readOnlyHint: true },
}

export const CALL_TOOL: Tool = {
  name: 'tools_call',
  description:
    'Run a tool that tools_search found and that may change something. For a read-only one, use tools_read.',
  inputSchema: CALL_INPUT,
  annotations: { readOnlyHint: false, destructiveHint: true },
}

export const isReadOnly = ({ annotations }: Tool): boolean => annotations?.readOnlyHint === true

/** What `tools/list` answers. */
export function listedTools({ policy, tools }: Catalogue): Tool[] {
  if (policy.mode === 'search') return policy.isMinimal ? [] : [CALL_TOOL, READ_TOOL, SEARCH_TOOL]
  return tools.flatMap(({ definition, denial }) => (denial ? [] : definition))
}

export function readCall(args: unknown): { name: string; arguments?: Record<string, unknown> } {
  const schema = z.object({
    name: z.string(),
    arguments: z.optional(z.custom<JsonObject>(isObject, 'it must be an object')),
  })
  return validate(schema, args, 'The input')
}
