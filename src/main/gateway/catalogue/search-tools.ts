import type { CallToolResult } from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { stringifyExactly } from '../../../shared/exact-numbers'
import { rankerOf } from '../../../shared/search/ranker'
import { validate } from '../../base'
import type { Catalogue, CatalogueTool } from './model'
import { CALL_TOOL, isReadOnly, READ_TOOL, SEARCH_TOOL } from './search-mode'

const MOST_NAMES = 500

const rankTools = rankerOf(
  ({ name, definition }: CatalogueTool) => ({
    ids: [name, definition.name],
    names: [name, definition.title],
    about: [definition.description],
  }),
  'any',
)

export function searchTools(catalogue: Catalogue, args: unknown): CallToolResult {
  const schema = z.object({
    query: z.optional(z.string()),
    limit: z.optional(z.int().check(z.gte(1), z.lte(50))),
  })
  const { query = '', limit = 8 } = validate(schema, args, `The input of ${SEARCH_TOOL.name}`)
  const answer = (found: object): CallToolResult => ({
    content: [{ type: 'text', text: stringifyExactly(found) }],
  })

  const allowed = catalogue.tools.filter(({ denial }) => !denial)
  const found = rankTools(allowed, query)
  const total = found.length
  if (!query.trim()) return answer({ total, names: found.slice(0, MOST_NAMES).map(({ name }) => name) })
  return answer({
    total,
    tools: found.slice(0, limit).map(({ name, definition }) => ({
      ...definition,
      name,
      runWith: (isReadOnly(definition) ? READ_TOOL : CALL_TOOL).name,
    })),
  })
}
