import type { Tool } from '@modelcontextprotocol/server'
import { isObject, type JsonObject } from '../../base'
import type { ListedTool, Listing } from '../../mcp'
import { badFields, TOOL_FIELDS } from './fields'

interface RepairedTool {
  definition: Tool
  /** What was changed; absent for a sound tool, which passes as it is. */
  repair?: string
}

/** Clients check a list as a whole, so one odd tool would cost an agent the tools of every server. */
export function toolRepairer(): (listed: ListedTool, listing: Listing) => RepairedTool {
  const claimIds = idClaimer()
  return (listed, { badOutputSchemas }) =>
    repairTool(
      listed,
      (schema) => !!badOutputSchemas && !badOutputSchemas.includes(listed.name) && claimIds(schema),
    )
}

/** A client keeps the output schemas of a list in one validator, where a schema's `$id` must be its alone. */
function idClaimer(): (schema: JsonObject) => boolean {
  const rootIds = new Map<string, string>()
  const innerIds = new Set<string>()
  return (schema) => {
    const text = JSON.stringify(schema)
    if (!text.includes('"$id"')) return true
    const root = resolveId(schema.$id)
    if (root && rootIds.has(root)) return rootIds.get(root) === text
    const inner = idsBelow(schema, root)
    if ((root && innerIds.has(root)) || inner.some((id) => rootIds.has(id))) return false
    if (root) rootIds.set(root, text)
    for (const id of inner) innerIds.add(id)
    return true
  }
}

function resolveId(id: unknown, base = 'schema:/'): string | undefined {
  if (typeof id !== 'string') return undefined
  return (URL.canParse(id, base) ? new URL(id, base).href : id).replace(/#\/?$/, '')
}

function idsBelow(node: object, base?: string): string[] {
  return Object.values(node).flatMap((value: unknown) => {
    if (typeof value !== 'object' || !value) return []
    const id = resolveId((value as JsonObject).$id, base)
    return [...(id ? [id] : []), ...idsBelow(value, id ?? base)]
  })
}

function repairTool(listed: ListedTool, compiles: (schema: JsonObject) => boolean): RepairedTool {
  const tool: JsonObject = { ...listed }
  const repairs = badFields(tool, TOOL_FIELDS).map((field) => {
    delete tool[field]
    return `Its invalid "${field}" is left out.`
  })
  if (!isObjectSchema(tool.inputSchema)) {
    tool.inputSchema = asObjectSchema(tool.inputSchema)
    repairs.push('Its input schema is rewritten to describe an object, as MCP requires.')
  }
  if ('outputSchema' in tool && !(isObjectSchema(tool.outputSchema) && compiles(tool.outputSchema))) {
    delete tool.outputSchema
    repairs.push('Its output schema is left out, because clients might reject it.')
  }
  return { definition: tool as Tool, repair: repairs.join(' ') || undefined }
}

function isObjectSchema(schema: unknown): schema is JsonObject {
  if (!isObject(schema) || schema.type !== 'object') return false
  const { properties = {}, required = [], $schema = '' } = schema
  return (
    typeof $schema === 'string' &&
    isObject(properties) &&
    Object.values(properties).every(isObject) &&
    Array.isArray(required) &&
    required.every((key) => typeof key === 'string')
  )
}

function asObjectSchema(schema: unknown): JsonObject {
  const { properties, required, $schema, ...rest } = isObject(schema) ? schema : ({} as JsonObject)
  const spelledOut = (value: unknown): JsonObject =>
    isObject(value) ? value : value === false ? { not: {} } : {}
  return {
    ...rest,
    type: 'object',
    properties: Object.fromEntries(
      Object.entries(isObject(properties) ? properties : {}).map(([key, value]) => [key, spelledOut(value)]),
    ),
    ...(Array.isArray(required) && { required: required.filter((key) => typeof key === 'string') }),
    ...(typeof $schema === 'string' && { $schema }),
  }
}
