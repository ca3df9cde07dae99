// An agent's rules on MCP tools name them as it does, so none of them matches the gateway's names.
import {
  readDocument,
  samePluginAs,
  serverIdentity,
  type Agent,
  type Inventory,
  type TheirPlugin,
  type ToolRule,
  type ToolRules,
} from '../../agents'
import { globMatcher, own } from '../../base'
import { chooseWorkspace, nameServers, policyOf, type NamedServer } from '../../gateway'
import { projectEntry, projectRootOf, readSetup, serverId, type Setup } from '../../settings'
import { editConfig, type Config, type ConfigEdit, type Home } from '../../store'
import { SEPARATOR } from '../../tool-names'

/** A rule, and the tools of one server that it is about. */
export interface RuleOnServer extends ToolRule {
  /** A name or a glob. */
  tool: string
}

/** An agent's rules on one of its own servers, or on a server of one of its plugins. */
export type RulesOn = (server: string, plugin?: TheirPlugin) => RuleOnServer[]

/** A tool that the agent blocks and Plugboard does not. */
export interface ImportedDenial {
  /** What an offer calls it. */
  id: string
  /** The id of the plugin or own server. */
  owner: string
  /** For `tools.deny`. */
  rule: string
  /** The key of the project that it is for. Absent where it is for all. */
  project?: string
  from: ToolRule
}

export function readRules(agent: Agent): RulesOn {
  const { prefixOf, rules }: ToolRules = agent.toolRules?.(
    agent,
    readDocument(agent.configFile, agent.syntax).value,
  ) ?? { prefixOf: String, rules: [] }
  const stillMatches = ({ effect, glob }: ToolRule): boolean =>
    effect !== 'deny' && toolsAfter(agent.toolNames.prefix, glob).includes('*')
  const affected = rules.filter((rule) => !stillMatches(rule))
  return (server, plugin) =>
    affected.flatMap((rule) =>
      toolsAfter(prefixOf(server, plugin), rule.glob).map((tool) => ({ ...rule, tool })),
    )
}

/**
 * The globs that the rest of a name must match, given that the name begins with `prefix`. A star may span
 * both parts.
 */
export function toolsAfter(prefix: string, glob: string): string[] {
  const rests = [...glob].flatMap((_, at) => {
    const [head, rest] = [glob.slice(0, at), glob.slice(at)]
    // No tool's name begins in the middle of the separator that follows a star.
    if (head.includes('*') && rest.startsWith('_')) return []
    return globMatcher(rest.startsWith('*') ? `${head}*` : head)(prefix) ? rest : []
  })
  return rests.includes('*') ? ['*'] : rests
}

export function describeRule({ name }: Agent, { effect, written, file, tool, folder }: RuleOnServer): string {
  if (folder !== undefined)
    return chooseWorkspace(folder)
      ? `The server "${written}" stays off in the whole project of ${folder}, now in every agent, as ${name} has it off there.`
      : `The server "${written}" comes on in ${folder}, where ${name} has it off, since that folder cannot be a project.`
  if (effect !== 'deny')
    return `The ${effect} rule "${written}" in ${file} will stop matching, since ${name} names Plugboard's tools otherwise.`
  return `${tool === '*' ? 'Every tool' : `The tool ${tool}`} stays blocked, now in every agent, as "${written}" in ${file} has it.`
}

/** The tools that the agent blocks and Plugboard does not, among the plugins and servers that both have. */
export function missingDenials(
  setup: Setup,
  named: NamedServer[],
  theirs: Inventory,
  rulesOn: RulesOn,
): ImportedDenial[] {
  const ours = Object.entries(setup.config.mcp?.servers ?? {}).map(([id, entry]) => ({
    id,
    identity: serverIdentity(entry),
  }))
  const ofServers = Object.entries(theirs.servers).flatMap(([name, entry]) => {
    const identity = serverIdentity(entry)
    const rules = rulesOn(own(theirs.serverNames, name) ?? name)
    return ours.filter((server) => server.identity === identity).map(({ id }) => ({ owner: id, id, rules }))
  })
  const ofPlugins = theirs.plugins.flatMap((plugin) => {
    const isSame = samePluginAs(plugin)
    return setup.plugins
      .filter(({ record }) => isSame(record))
      .flatMap(({ id, summary }) =>
        summary.mcpServers.map(({ name }) => ({
          owner: id,
          id: serverId(id, name),
          rules: rulesOn(name, plugin),
        })),
      )
  })

  const { config } = setup
  const isDenied = (rule: string, project?: string): boolean =>
    !!policyOf([{ source: '', policy: { deny: deniedIn(config, project) } }]).denialOf(rule, 'bundle-mcp')
  return [...ofServers, ...ofPlugins].flatMap(({ owner, id, rules }) => {
    const server = named.find((one) => [one.server.id, ...one.server.standsFor].includes(id))
    return rules.flatMap((from) => {
      const folder = from.folder && chooseWorkspace(from.folder)
      if (!server || from.effect !== 'deny' || (from.folder && !folder)) return []
      const root = folder && projectRootOf(config, folder)
      const project = root && projectEntry(config, root).key
      return exposedNames(server, from.tool)
        .filter((rule) => !isDenied(rule) && !isDenied(rule, project))
        .map((rule) => ({ id: root ? `${rule} in ${root}` : rule, owner, rule, project, from }))
    })
  })
}

const deniedIn = (config: Config, project?: string): string[] =>
  (project ? own(config.projects, project) : config)?.tools?.deny ?? []

/** Where the server has not been listed yet, the agent's spelling serves: policy knows a tool by that too. */
function exposedNames({ prefix, names }: NamedServer, tool: string): string[] {
  if (tool.includes('*')) return [prefix + SEPARATOR + tool.replace(/[^\w*-]/g, '-')]
  const known = [...names].flatMap(([name, exposed]) =>
    [name, name.replace(/[^\w-]/g, '_')].includes(tool) ? exposed : [],
  )
  return known.length > 0 ? known : [prefix + SEPARATOR + tool]
}

/** Adds to `tools.deny`, or to a project's, what the agent blocks and `isWanted` takes. */
export async function carryDenials(
  home: Home,
  theirs: Inventory,
  rulesOn: RulesOn,
  isWanted: (denial: ImportedDenial) => boolean,
): Promise<void> {
  const setup = readSetup(home)
  const denials = missingDenials(setup, await nameServers(setup), theirs, rulesOn).filter(isWanted)
  if (denials.length === 0) return
  await editConfig(home, (config) =>
    [...new Set(denials.map(({ project }) => project))].map((project): ConfigEdit => {
      const added = denials.flatMap((denial) => (denial.project === project ? denial.rule : []))
      const path = [...(project ? ['projects', project] : []), 'tools', 'deny']
      return [path, [...new Set([...deniedIn(config, project), ...added])]]
    }),
  )
}
