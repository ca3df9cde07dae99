import { componentKey, type AutomationItem } from '../../shared/components'
import { sha256, sortedJson } from '../base'
import type { Bundle, Hook, Rule, Skill } from './model'
import { defined, textOf, textsOf } from './values'

const SHOWN_OR_HARMLESS =
  /^(type|command|bash|powershell|prompt|matcher|name|description|statusMessage|timeout\w*)$/

/** Everything in a bundle that acts without being picked. Each item comes once, in an order that only its content decides. */
export function automationOf({ hookSets, rules, skills, programs }: Bundle): AutomationItem[] {
  const items: AutomationItem[] = [
    ...hookSets.flatMap(({ name, hooks }) =>
      hooks.map((hook) => hookItem(componentKey({ kind: 'hooks', name }), hook)),
    ),
    ...rules.filter(({ applies }) => applies === 'always' || applies === 'to-files').map(ruleItem),
    ...skills.flatMap(skillItems),
    ...programs.map((text) => ({ kind: 'program' as const, part: 'other:bin', text })),
  ]
  const byKey = new Map(items.map((item) => [JSON.stringify(item), item]))
  return [...byKey.keys()].sort().map((key) => byKey.get(key)!)
}

function ruleItem(rule: Rule): AutomationItem {
  const matcher = rule.applies === 'to-files' ? rule.globs?.join(', ') : undefined
  return defined({ kind: 'rule', part: componentKey(rule), matcher, text: rule.path!, digest: rule.digest })
}

function skillItems(skill: Skill): AutomationItem[] {
  const { hooks = [], inlineShell = [], allowedTools = [] } = skill
  const part = componentKey(skill)
  return [
    ...hooks.map((hook) => hookItem(part, hook)),
    ...inlineShell.map((text) => ({ kind: 'inline-shell' as const, part, text })),
    ...allowedTools.map((text) => ({ kind: 'permission' as const, part, text })),
  ]
}

function hookItem(part: string, { event, matcher, type, command, written }: Hook): AutomationItem {
  const commands = [
    command && [command, ...textsOf(written.args)].join(' '),
    written.bash,
    written.powershell,
  ]
  const actions = type === 'command' ? [...new Set(textsOf(commands))].join('\n') : textOf(written.prompt)
  const unshown = Object.entries(written).filter(([key]) => !SHOWN_OR_HARMLESS.test(key))
  const digest = unshown.length > 0 ? sha256(sortedJson(Object.fromEntries(unshown))) : undefined
  // A field such as `env` or `cwd` changes what the command does, so a yes must have seen it.
  const fields = unshown.flatMap(([key, value]) => (key === 'args' ? [] : `${key}: ${sortedJson(value)}`))
  const text = actions ? [actions, ...fields.sort()].join('\n') : JSON.stringify(written)
  return defined({ kind: 'hook', part, event, matcher, text, digest })
}
