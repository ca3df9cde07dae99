import type { PromptArgument } from '@modelcontextprotocol/server'
import { own } from '../../../base'
import {
  parseArguments,
  readSkill,
  substituteArguments,
  type Arguments,
  type SkillLike,
} from '../../../skills'
import type { ProvidedPrompt, Scope } from '../provider'
import { shelfOf } from './shelf'

/** What a user starts by hand: the commands, and the skills that no model may pick by itself. */
export function commandPrompts(scope: Scope): ProvidedPrompt[] {
  const { alone, reader } = shelfOf(scope)
  return alone
    .filter(({ spec }) => spec.kind === 'command' || spec.userOnly)
    .map((skill) => {
      const { description } = skill.spec
      return {
        definition: { name: skill.id, description, arguments: declaredArguments(skill.spec) },
        get(given) {
          const { body } = readSkill(skill, reader)
          const text = substituteArguments(body, givenArguments(skill.spec, given), skill.spec)
          return Promise.resolve({
            description,
            messages: [{ role: 'user', content: { type: 'text', text } }],
          })
        },
      }
    })
}

function declaredArguments({ argumentNames, argumentHint }: SkillLike): PromptArgument[] {
  if (argumentNames?.length) return argumentNames.map((name) => ({ name, required: false }))
  return [{ name: 'arguments', description: argumentHint, required: false }]
}

function givenArguments({ argumentNames = [] }: SkillLike, given: Record<string, string>): Arguments {
  const words = argumentNames.map((name) => own(given, name))
  if (words.every((word) => word === undefined)) return parseArguments(given.arguments ?? '')
  return { whole: words.filter(Boolean).join(' '), words }
}
