import type { Command } from '@commander-js/extra-typings'
import { stringifyExactly } from '../../../../shared/exact-numbers'
import type { ToolCallView } from '../../../../shared/views/tools'
import { isObject, PlugboardError } from '../../../base'
import { currentHome } from '../../../store'
import { examples, print } from '../../output/print'
import { withProgress } from '../../output/progress'
import { style } from '../../output/style'
import { currentWorkspace, parseToolArguments } from './input'

export function registerCall(mcp: Command): void {
  mcp
    .command('call')
    .description('call a tool as an agent would, under the same policy')
    .argument('<tool>', 'its exposed name; `mcp probe` lists them')
    .argument('[json]', 'its arguments, or - to read them from stdin', '{}')
    .option('--agent <id>', "apply this agent's rules too")
    .addHelpText('after', examples(`mcp call memory__search_nodes '{"query": "shop"}'`))
    .action(async (tool, json, { agent }, command) => {
      const args = await parseToolArguments(json)
      if (!isObject(args)) throw new PlugboardError('usage', "A tool's arguments are one JSON object.")
      const { callTool } = await import('../../../services/tools/call')
      const call = { tool, args, agent, workspace: currentWorkspace() }
      const result = await withProgress((task) => callTool(currentHome(), call, task))
      const error = result.isError
        ? { code: 'tool-error', message: result.content[0]?.text ?? 'The tool failed.' }
        : undefined
      print(command, { ...result, error }, showResult)
      if (error) process.exitCode = 1
    })
}

function showResult({ content, structuredContent }: ToolCallView): string {
  const blocks = content.map(({ data, ...block }) => {
    if (block.type === 'text') return block.text
    return data
      ? style.dim(`[${block.mimeType ?? block.type}; --json prints its data]`)
      : stringifyExactly(block, 2)
  })
  return blocks.length > 0 ? blocks.join('\n') : stringifyExactly(structuredContent ?? {}, 2)
}
