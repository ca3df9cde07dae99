import { globMatcher } from '../base'
import type { Config, ToolPolicy } from '../store'
import { SEPARATOR, type NameTable } from '../tool-names'
import { normalRule } from './policy'

/** Each policy of the config, with the path to it. */
export function policiesIn({
  tools,
  settings,
  agents,
  projects = {},
}: Config): [path: string[], policy: ToolPolicy][] {
  const all: [string[], ToolPolicy?][] = [
    [['tools'], tools],
    [['settings', 'tools'], settings?.tools],
  ]
  for (const [id, entry] of Object.entries(agents?.entries ?? {}))
    all.push([['agents', 'entries', id, 'tools'], entry.tools])
  for (const [key, project] of Object.entries(projects))
    for (const [path, policy] of policiesIn(project)) all.push([['projects', key, ...path], policy])
  return all.flatMap(([path, policy]) => (policy ? [[path, policy]] : []))
}

/** The policy that means, under the names of `to`, the tools that this one means under those of `from`. */
export function followNames(policy: ToolPolicy, from: NameTable, to: NameTable): ToolPolicy {
  const follow = (rules?: string[]): string[] | undefined =>
    rules && [...new Set(rules.flatMap((rule) => followRule(rule, from, to)))]
  return { ...policy, allow: follow(policy.allow), deny: follow(policy.deny) }
}

function followRule(rule: string, from: NameTable, to: NameTable): string[] {
  const key = normalRule(rule)
  const matches = globMatcher(key)
  const rewritten: string[] = []
  const missed: string[] = []
  for (const [id, before] of from.prefixes) {
    const after = to.prefixes.get(id) ?? before
    const meant = [...(from.tools.get(before) ?? [])].flatMap(([tool, name]) =>
      matches(name.toLowerCase()) ? (to.tools.get(after)?.get(tool) ?? []) : [],
    )
    const namesServer = key.startsWith(before.toLowerCase() + SEPARATOR)
    const moved = namesServer ? after + rule.trim().slice(before.length) : rule
    if (namesServer) rewritten.push(...(key.includes('*') || meant.length === 0 ? [moved] : []))
    const stillMatches = globMatcher(normalRule(moved))
    for (const name of meant) {
      if (namesServer && !key.includes('*')) rewritten.push(name)
      else if (!stillMatches(name.toLowerCase())) missed.push(name)
    }
  }
  const kept = rewritten.map((each) => (normalRule(each) === key ? rule : each))
  return [...(kept.length > 0 ? kept : [rule]), ...missed]
}
