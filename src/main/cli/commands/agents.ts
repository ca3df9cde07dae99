import { Argument, Option, type Command } from '@commander-js/extra-typings'
import { SKILL_FOLDER_IDS } from '../../../shared/views/agents'
import { knownAgents, thisMachine } from '../../agents'
import { PlugboardError } from '../../base'
import { currentHome } from '../../store'
import { canAsk, confirm } from '../ask'
import {
  showAgents,
  showConnected,
  showConnection,
  showDisconnected,
  showSkillFolders,
} from '../output/agents'
import { showNews, showSetAside } from '../output/news'
import { examples, inert, print } from '../output/print'

const AGENT_HELP = `one of ${knownAgents(thisMachine())
  .map(({ id }) => id)
  .join(', ')}`

export function register(program: Command): void {
  const agents = program.command('agents').description('connect agents, and import what they already have')

  agents
    .command('list')
    .description('show which agents are on this machine and which are connected')
    .addHelpText('after', examples('agents list'))
    .action(async (_, command) => {
      const { listAgents } = await import('../../services/agents/list')
      print(command, listAgents(currentHome()), showAgents)
    })

  agents
    .command('connect')
    .description("add the gateway to an agent's settings, and hand it your plugins in its own format")
    .argument('<agent>', AGENT_HELP)
    .option('--dry-run', 'show every file and key, and change nothing')
    .option('--no-skills', 'hand over no plugins; the gateway serves their skills')
    .option('--force', 'replace someone else\'s server called "plugboard" until you disconnect')
    .option('-y, --yes', 'do not ask')
    .addHelpText('after', examples('agents connect claude-code', 'agents connect codex --dry-run'))
    .action(async (id, { dryRun, skills, force, yes }, command) => {
      const { connectAgent, previewConnect } = await import('../../services/agents/connect')
      const options = { skills, replace: force }
      if (dryRun) return print(command, previewConnect(currentHome(), id, options), showConnection)
      const asks = !yes && canAsk()
      if (asks) {
        const preview = inert(previewConnect(currentHome(), id, options))
        const agreed = await confirm(`${showConnection(preview)}\n\nConnect ${preview.name}?`)
        if (!agreed) throw new PlugboardError('cancelled', 'Nothing was changed.')
      }
      print(command, await connectAgent(currentHome(), id, options), (result) =>
        [...(asks ? [] : [showConnection(result)]), showConnected(result)].join('\n'),
      )
    })

  agents
    .command('disconnect')
    .description('take back all that Plugboard wrote for an agent')
    .argument('[agent]', AGENT_HELP)
    .option('--all', 'for every agent, and in every skills folder and project')
    .option('-y, --yes', 'accepted for scripts; nothing is asked')
    .addHelpText('after', examples('agents disconnect cursor', 'agents disconnect --all'))
    .action(async (id, { all }, command) => {
      if (!id === !all) throw new PlugboardError('usage', 'Name one agent, or pass --all.')
      const { disconnectAgent, disconnectAll } = await import('../../services/agents/disconnect')
      if (id)
        print(command, await disconnectAgent(currentHome(), id), (result) =>
          showDisconnected({ ...result, agents: [result] }),
        )
      else print(command, await disconnectAll(currentHome()), showDisconnected)
    })

  agents
    .command('refresh')
    .description('bring the agents up to date after an edit by hand, and put back their deleted files')
    .addHelpText('after', examples('agents refresh'))
    // For Claude Code's start hook, whose output must be the JSON that Claude Code expects.
    .addOption(new Option('--then-print <text>').hideHelp())
    .action(async ({ thenPrint }, command) => {
      const { refreshAgents } = await import('../../services/agents/refresh')
      const result = await refreshAgents(currentHome(), { checksFiles: !thenPrint })
      if (thenPrint) return print(command, thenPrint, (text) => text)
      print(command, result, (news) =>
        [showNews(news), news.diagnostics.length === 0 && 'The agents are up to date.']
          .filter(Boolean)
          .join('\n'),
      )
      if (result.diagnostics.length > 0) process.exitCode = 1
    })

  agents
    .command('import')
    .description(
      'take over the plugins, marketplaces and MCP servers that an agent has; its files are only read',
    )
    .argument('<agent>', AGENT_HELP)
    .option('--only <ids...>', 'import just these')
    .option('--dry-run', 'list what it has and import nothing')
    .option('-y, --yes', 'approve what its plugins run, without asking')
    .option('--automation', 'switch on the automation of the plugins whose hooks or rules were at work there')
    .addHelpText('after', examples('agents import claude-code --dry-run', 'agents import codex --yes'))
    .action(async (id, options, command) =>
      (await import('../agents/import')).importFrom(command, id, options),
    )

  agents
    .command('move-in')
    .description("switch off an agent's own copies of what Plugboard has, until you disconnect it")
    .argument('<agent>', AGENT_HELP)
    .option('--only <ids...>', 'move just these')
    .option('--dry-run', 'show every file and key, and change nothing')
    .option('--automation', 'switch on the automation of the plugins whose hooks or rules are at work there')
    .option('--force', 'also move what would lose its hooks, or does not work in Plugboard yet')
    .option('-y, --yes', 'do not ask')
    .addHelpText(
      'after',
      examples('agents move-in claude-code --dry-run', 'agents move-in codex --automation'),
    )
    .action(async (id, options, command) =>
      (await import('../agents/move-in')).moveInto(command, id, options),
    )

  agents
    .command('skills')
    .description('put enabled skills and commands into a folder that several agents read, or stop')
    .addArgument(
      new Argument('<folder>', '~/.claude/skills, ~/.agents/skills or ~/.openclaw/skills').choices(
        SKILL_FOLDER_IDS,
      ),
    )
    .addArgument(new Argument('<state>', 'whether it holds them').choices(['on', 'off'] as const))
    .addHelpText('after', examples('agents skills claude on', 'agents skills agents off'))
    .action(async (folder, state, _, command) => {
      const { setSkillFolderLinked } = await import('../../services/agents/skill-folders')
      print(command, await setSkillFolderLinked(currentHome(), folder, state === 'on'), (view) =>
        [showSkillFolders([view]), ...showSetAside(view.setAside)].join('\n'),
      )
    })

  agents
    .command('snippet')
    .description('print the entry to paste into any other MCP client')
    .argument('[name]', "what the client's own policy goes by under agents.entries")
    .option('--toml', 'print TOML instead of JSON')
    .addHelpText('after', examples('agents snippet zed', 'agents snippet my-bot --toml'))
    .action(async (name, { toml }, command) => {
      const { agentSnippet, prepareSnippet } = await import('../../services/agents/snippet')
      const snippet = agentSnippet(currentHome(), name)
      prepareSnippet(currentHome())
      print(command, snippet, (shown) => (toml ? shown.toml : shown.json))
    })
}
