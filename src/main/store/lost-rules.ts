import { parseTree, type Node } from 'jsonc-parser'
import type { ErrorCode } from '../../shared/codes'
import { PlugboardError } from '../base'

const RULE_KEY = /"(deny|allow|profile|without(Plugins|Servers))"/

/**
 * Of a key that is written twice, JSON keeps the last. Throws where rules would be lost that way, as when a
 * second `tools` is pasted below the first. `text` must parse.
 */
export function refuseLostRules(text: string, file: string, code: ErrorCode): void {
  const holdsRules = ({ offset, length }: Node): boolean => RULE_KEY.test(text.slice(offset, offset + length))
  const check = (node: Node): void => {
    if (!holdsRules(node)) return
    const children = node.children ?? []
    const last = node.type === 'object' && new Map(children.map((member) => [keyOf(member), member]))
    const lost = last && children.find((member) => last.get(keyOf(member)) !== member && holdsRules(member))
    if (!lost) return children.forEach(check)
    const lines = [lost, last.get(keyOf(lost))!].map(({ offset }) => text.slice(0, offset).split('\n').length)
    throw new PlugboardError(
      code,
      `${file} has "${keyOf(lost)}" twice, at lines ${lines.join(' and ')}, so the first one's rules would be lost.`,
      { hint: 'Join the two into one.' },
    )
  }
  if (RULE_KEY.test(text)) check(parseTree(text, [], { allowTrailingComma: true })!)
}

const keyOf = (member: Node): string => member.children![0]!.value as string
