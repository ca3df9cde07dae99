import type { Command, CommandUnknownOpts } from '@commander-js/extra-typings'
import type { ContextCost } from '../../../shared/views/tools'
import { currentHome } from '../../store'
import { examples, print } from '../output/print'
import { style } from '../output/style'
import { table } from '../output/table'
import { PROJECT_OPTION, projectFolder } from '../project-option'

export function register(program: Command): void {
  const context = program
    .command('context')
    .description("see and limit what plugins take of an agent's context")

  context
    .command('show', { isDefault: true })
    .description('show what each plugin adds to every request, and which are on demand')
    .argument('[agent]', 'show this agent, plugin by plugin')
    .option(...PROJECT_OPTION)
    .addHelpText('after', examples('context', 'context show gemini'))
    .action(async (agent, { project }, command) => {
      const agents = await costsOf(agent, await projectFolder(project))
      print(command, { agents }, (result) =>
        agent ? showShares(result.agents[0]!) : showTotals(result.agents),
      )
    })

  context
    .command('budget')
    .description('set how many tokens the lists of skills and subagents may take')
    .argument('<tokens>', 'a number, or "default"')
    .option('--agent <id>', 'for this agent only')
    .addHelpText('after', examples('context budget 10000', 'context budget 3000 --agent gemini'))
    .action(async (tokens, { agent }, command) => {
      const { setBudget } = await import('../../services/context')
      await setBudget(currentHome(), tokens === 'default' ? undefined : Number(tokens), agent)
      print(command, { agents: await costsOf(agent) }, (result) => showTotals(result.agents))
    })

  for (const verb of ['pin', 'unpin'] as const) {
    context
      .command(verb)
      .description(verb === 'pin' ? 'list plugins before all others' : 'take that back')
      .argument('<id...>')
      .addHelpText('after', examples(`context ${verb} superpowers`))
      .action((ids, _, command) => pin(command, ids, verb === 'pin'))
  }
}

async function pin(command: CommandUnknownOpts, typed: string[], isPinned: boolean): Promise<void> {
  const { setListedFirst } = await import('../../services/context')
  const ids = await setListedFirst(currentHome(), typed, isPinned)
  print(command, { plugins: ids, agents: await costsOf() }, ({ plugins, agents }) =>
    plugins
      .map((id) => {
        const full = agents.filter(({ shares }) =>
          shares.some(({ plugin, onDemand }) => plugin === id && onDemand),
        )
        const where =
          full.length > 0
            ? ` It is on demand in ${full.map(({ agent }) => agent).join(', ')}, where the budget has no room for it.`
            : ''
        return `${id} is ${isPinned ? 'pinned' : 'not pinned'}.${where}`
      })
      .join('\n'),
  )
}

async function costsOf(typed?: string, workspace?: string): Promise<ContextCost[]> {
  const { connectedAgents } = await import('../../services/context')
  const { contextCosts } = await import('../../services/tools/costs')
  const { findAgent } = await import('../../agents/registry')
  const { thisMachine } = await import('../../agents/machine')
  const ids = typed ? [findAgent(thisMachine(), typed).id] : connectedAgents(currentHome())
  return contextCosts(currentHome(), ids, workspace).filter(({ agent }) => agent && ids.includes(agent))
}

function showTotals(costs: ContextCost[]): string {
  if (costs.length === 0) return 'No agent is connected. See `plugboard agents list`.'
  const rows = costs.map(({ agent = '', tokens, budget, listedTokens, shares }) => [
    agent,
    String(tokens),
    budget ? `${listedTokens} of ${budget}` : '',
    budget ? String(shares.filter(({ onDemand }) => onDemand).length) : '',
  ])
  return table(rows, { header: ['AGENT', 'TOKENS', 'LISTS AND BUDGET', 'PLUGINS ON DEMAND'] })
}

function showShares(cost: ContextCost): string {
  const rows = cost.shares.map(({ name, tokens, tools, skills, subagents, onDemand, pinned, listTokens }) => [
    name,
    ...[tokens, tools, skills, subagents].map((count) => String(count || '')),
    [pinned && 'pinned', onDemand && style.dim(`on demand; listing it takes ${listTokens}`)]
      .filter(Boolean)
      .join(', '),
  ])
  return `${table(rows, { header: ['PLUGIN', 'TOKENS', 'TOOLS', 'SKILLS', 'SUBAGENTS', ''] })}\n\n${showTotals([cost])}`
}
