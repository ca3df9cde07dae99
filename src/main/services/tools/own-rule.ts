import type { Denial } from '../../../shared/views/tools'
import { layersFor, normalRule, policyOf, type CatalogueTool, type Scope } from '../../gateway'
import type { ToolPolicy } from '../../store'

// A tool's switch edits one layer: the agent's own, or else the config's `tools`.

export function layerPath(agent?: string): string[] {
  return agent === undefined ? ['tools'] : ['agents', 'entries', agent, 'tools']
}

export function withRule(rules: string[] | undefined, rule: string, present: boolean): string[] | undefined {
  const others = rules?.filter((other) => normalRule(other) !== normalRule(rule))
  if (!present) return others
  return others?.length === rules?.length ? [...(rules ?? []), rule] : rules
}

export function withToolOn(policy: ToolPolicy, { name, group, spellings }: CatalogueTool): ToolPolicy {
  const isLeftOut = policyOf([{ source: '', policy: { allow: policy.allow } }]).denialOf(name, group)
  return {
    ...policy,
    allow: isLeftOut ? withRule(policy.allow, name, true) : policy.allow,
    deny: [name, ...spellings].reduce((rules, rule) => withRule(rules, rule, false), policy.deny),
  }
}

/** Finds the rule that would still deny a tool after its own switch was turned on. */
export function widerDenials({ setup, agent }: Scope): (tool: CatalogueTool) => Denial | undefined {
  const switched = layerPath(agent).join('.')
  const policy = policyOf(
    layersFor(setup, agent).map(({ source, policy }) => {
      if (source !== switched) return { source, policy }
      const deny = policy.deny?.filter((rule) =>
        /\*|^(bundle-(mcp|lsp|skills)|group:plugins)$/.test(normalRule(rule)),
      )
      return { source, policy: { profile: policy.profile, deny } }
    }),
  )
  return ({ name, group, spellings }) => policy.denialOf(name, group, spellings)
}
