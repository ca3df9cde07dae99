import type { Tool } from '@modelcontextprotocol/server'
import { lspClaims, type LspPool, type Question } from '../../lsp'
import type { ProvidedTool, Provider, Scope } from './provider'

const path = { type: 'string', description: 'A file of the workspace.' }
const fromOne = { type: 'integer', minimum: 1, description: 'Counted from 1.' }
const ofFile = { type: 'object', properties: { path }, required: ['path'] } satisfies Tool['inputSchema']
const atPlace = {
  ...ofFile,
  properties: { path, line: fromOne, column: fromOne },
  required: ['path', 'line', 'column'],
}
const query = { type: 'string', description: 'A name to look for in all files of this language.' }

const TOOLS: [Question, description: string, Tool['inputSchema']][] = [
  ['hover', 'Give the type and documentation of the symbol at a place', atPlace],
  ['definition', 'Find where the symbol at a place is defined', atPlace],
  ['references', 'Find every use of the symbol at a place', atPlace],
  [
    'symbols',
    'Outline a file, or with a query find symbols by name',
    { ...ofFile, properties: { path, query } },
  ],
  ['diagnostics', 'List the errors and warnings of a file as it is on disk now', ofFile],
]

export function lspProvider(onStateChange?: () => void): Provider {
  let pool: LspPool | undefined
  let loading: Promise<[typeof import('../../lsp/pool'), typeof import('../../lsp/answer')]> | undefined

  const callFor =
    ({ setup, agent }: Scope, question: Question): ProvidedTool['call'] =>
    async (args, signal) => {
      loading ??= Promise.all([import('../../lsp/pool'), import('../../lsp/answer')])
      const [{ LspPool }, { answer }] = await loading
      pool ??= new LspPool(setup, { agent, onChange: onStateChange })
      pool.update(setup)
      return { content: [{ type: 'text', text: await answer(pool, question, args, signal) }] }
    }

  return {
    tools(scope) {
      const claims = lspClaims(scope.setup).filter(({ servers }) => servers[0]!.approved)
      if (claims.length === 0) return []
      const extensions = claims.map(({ extension }) => extension).sort()
      return TOOLS.map(([question, description, inputSchema]) => ({
        group: 'bundle-lsp',
        definition: {
          name: `lsp_${question}`,
          description: `${description}. For these files and extensions: ${extensions.join(' ')}`,
          inputSchema,
          annotations: { readOnlyHint: true, openWorldHint: false },
        },
        call: callFor(scope, question),
      }))
    },
    states: () => pool?.states() ?? [],
    control: async (id, action) => pool?.control(id, action),
    onChange: ({ setup }) => pool?.update(setup),
    stop: async () => pool?.stop(),
  }
}
