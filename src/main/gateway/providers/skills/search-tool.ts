import type { CallToolResult } from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { shorten, validate, type JsonObject } from '../../../base'
import { rankSkills, type InstalledSkill } from '../../../skills'
import type { Scope } from '../provider'
import { shelfOf } from './shelf'

const LONGEST_DESCRIPTION = 300

const inputSchema = z.object({
  query: z._default(z.string(), ''),
  limit: z._default(z.int().check(z.gte(1), z.lte(100)), 8),
})

export function searchSkills(scope: Scope, args: JsonObject): CallToolResult {
  const { query, limit } = validate(inputSchema, args, 'The input')
  const found = rankSkills(shelfOf(scope).served, query)
  const lines = found.slice(0, limit).map(describe)
  if (found.length === 0) lines.push('No skill matches. Try other words, or carry on without one.')
  if (found.length > limit) lines.push(`These are the first ${limit} of ${found.length}.`)
  return { content: [{ type: 'text', text: lines.join('\n') }] }
}

/** An agent's first search is often its only one, and should not be the one that loads and compiles. */
export function warmUpSearch(scope: Scope): void {
  const [first] = shelfOf(scope).served
  if (first) searchSkills(scope, { query: `${first.id} ${first.spec.description ?? ''}`.slice(0, 80) })
}

function describe({ id, spec }: InstalledSkill): string {
  const hint = spec.argumentHint ? `, takes ${spec.argumentHint}` : ''
  return shorten(
    `- ${id} (${spec.kind}${hint}): ${spec.description ?? ''}`.replace(/\s+/g, ' '),
    id.length + LONGEST_DESCRIPTION,
  )
}
