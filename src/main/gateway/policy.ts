import type { Denial, ToolGroup } from '../../shared/views/tools'
import { globMatcher, own } from '../base'
import { projectEntry, type Setup } from '../settings'
import type { ProjectEntry, ToolPolicy } from '../store'
import { SEPARATOR } from '../tool-names'

export interface Policy {
  mode: 'all' | 'search'
  isMinimal: boolean
  /** Undefined where the tool is let through. A deny rule may also name it by one of its other `spellings`. */
  denialOf(name: string, group: ToolGroup, spellings?: string[]): Denial | undefined
  /** Whether no tool with this prefix could be let through, whatever its server turns out to offer. */
  deniesServer(prefix: string): boolean
}

type PolicyLayer = Setup['policies'][number]

const PROFILE_GROUPS: Record<NonNullable<ToolPolicy['profile']>, ToolGroup[]> = {
  full: ['bundle-mcp', 'bundle-skills', 'bundle-lsp'],
  coding: ['bundle-mcp', 'bundle-skills', 'bundle-lsp'],
  messaging: ['bundle-mcp', 'bundle-skills'],
  minimal: [],
}

/** The layers that bind an agent: everyone's, then its own. */
export function layersFor({ policies, config, project }: Setup, agent?: string): PolicyLayer[] {
  const ofAgent = ({ agents }: Pick<ProjectEntry, 'agents'>, prefix: string): PolicyLayer[] => {
    const policy = agent === undefined ? undefined : own(agents?.entries, agent)?.tools
    return policy ? [{ source: `${prefix}agents.entries.${agent}.tools`, policy }] : []
  }
  const here = project && projectEntry(config, project)
  return [...policies, ...ofAgent(config, ''), ...(here ? ofAgent(here.entry, `projects.${here.key}.`) : [])]
}

/** A tool must pass every layer, so a later layer can only narrow. */
export function policyOf(layers: PolicyLayer[]): Policy {
  const compiled = layers.map(({ source, policy: { profile = 'coding', allow = [], deny = [] } }) => ({
    source,
    profile,
    allow: ruleList(allow),
    deny: ruleList(deny),
    // As in OpenClaw, an empty allow list is no allow list.
    hasAllowList: allow.length > 0,
  }))
  return {
    mode: layers.findLast(({ policy }) => policy.mode)?.policy.mode ?? 'all',
    isMinimal: compiled.some(({ profile }) => profile === 'minimal'),
    denialOf(name, group, spellings = []) {
      for (const { source, profile, allow, deny, hasAllowList } of compiled) {
        const rule = [name, ...spellings].map((spelt) => deny.find(spelt, group)).find(Boolean)
        if (rule) return { source, key: 'deny', rule, reason: `"${rule}" is in the deny list of ${source}.` }
        if (!PROFILE_GROUPS[profile].includes(group)) {
          const reason = `The "${profile}" profile of ${source} leaves it out.`
          return { source, key: 'profile', rule: profile, reason }
        }
        if (hasAllowList && !allow.find(name, group)) {
          return { source, key: 'allow', reason: `The allow list of ${source} leaves it out.` }
        }
      }
      return undefined
    },
    deniesServer(prefix) {
      const start = (prefix + SEPARATOR).toLowerCase()
      return compiled.some(
        ({ profile, allow, deny, hasAllowList }) =>
          !PROFILE_GROUPS[profile].includes('bundle-mcp') ||
          deny.coversAll(start) ||
          (hasAllowList && !allow.coversAny(start)),
      )
    },
  }
}

export function normalRule(rule: string): string {
  return rule.trim().toLowerCase()
}

interface RuleList {
  /** The rule that matches, as it was written. */
  find(name: string, group: ToolGroup): string | undefined
  /** These two speak of the MCP tools whose lower-case names begin with `start`. */
  coversAll(start: string): boolean
  coversAny(start: string): boolean
}

function ruleList(rules: string[]): RuleList {
  const written = new Map(rules.map((rule) => [normalRule(rule), rule]))
  const globs = [...written]
    .filter(([key]) => key.includes('*'))
    .map(([key, rule]) => ({ key, rule, matches: globMatcher(key) }))
  const forGroup = (group: ToolGroup): string | undefined =>
    written.get(group) ?? written.get('group:plugins')
  return {
    find(name, group) {
      const key = name.toLowerCase()
      return forGroup(group) ?? globs.find(({ matches }) => matches(key))?.rule ?? written.get(key)
    },
    coversAll: (start) =>
      Boolean(forGroup('bundle-mcp')) ||
      globs.some(({ key, matches }) => key.endsWith('*') && matches(start)),
    coversAny: (start) =>
      Boolean(forGroup('bundle-mcp')) ||
      globs.some(({ key }) => start.startsWith(key.slice(0, key.indexOf('*')))) ||
      [...written.keys()].some((key) => key.startsWith(start)),
  }
}
