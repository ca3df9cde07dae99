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
import { nameServers, policyOf, type NamedServer } from '../../gateway'
import { readSetup, serverId, type Setup } from '../../settings'
import { editConfig, type Home } from '../../store'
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
  /** The id of the plugin or own server. */
  owner: string
  /** For `tools.deny`. */
  rule: string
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

export function describeRule({ name }: Agent, { effect, written, file, tool }: RuleOnServer): string {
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

  const policy = policyOf([{ source: '', policy: { deny: setup.config.tools?.deny } }])
  return [...ofServers, ...ofPlugins].flatMap(({ owner, id, rules }) => {
    const server = named.find((one) => [one.server.id, ...one.server.standsFor].includes(id))
    return rules
      .flatMap((from) =>
        server && from.effect === 'deny'
          ? exposedNames(server, from.tool).map((rule) => ({ owner, rule, from }))
          : [],
      )
      .filter(({ rule }) => !policy.denialOf(rule, 'bundle-mcp'))
  })
}

/** Where the server has not been listed yet, the agent's spelling serves: policy knows a tool by that too. */
function exposedNames({ prefix, names }: NamedServer, tool: string): string[] {
  if (tool.includes('*')) return [prefix + SEPARATOR + tool.replace(/[^\w*-]/g, '-')]
  const known = [...names].flatMap(([name, exposed]) =>
    [name, name.replace(/[^\w-]/g, '_')].includes(tool) ? exposed : [],
  )
  return known.length > 0 ? known : [prefix + SEPARATOR + tool]
}

/** Adds to `tools.deny` what the agent blocks and `isWanted` takes. */
export async function carryDenials(
  home: Home,
  theirs: Inventory,
  rulesOn: RulesOn,
  isWanted: (denial: ImportedDenial) => boolean,
): Promise<void> {
  const setup = readSetup(home)
  const rules = missingDenials(setup, await nameServers(setup), theirs, rulesOn)
    .filter(isWanted)
    .map(({ rule }) => rule)
  if (rules.length > 0)
    await editConfig(home, ({ tools }) => [
      [['tools', 'deny'], [...new Set([...(tools?.deny ?? []), ...rules])]],
    ])
}
