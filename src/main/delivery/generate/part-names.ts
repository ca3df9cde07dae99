// What the skills and subagents that a plugin's texts name are called in one agent.
import { posix } from 'node:path'
import { componentKey } from '../../../shared/components'
import { OUR_NAME, type PluginFormat } from '../../agents'
import { own, remembered } from '../../base'
import type { InstalledSkill, PartName } from '../../skills'
import { builtInSubagent } from '../../vendor-hooks'
import type { Handover } from '../plan/model'

const REFERENCE = /(?<![\p{L}\p{N}_.:-])([\p{L}\p{N}_.-]+)::?([\p{L}\p{N}_-]+(?::[\p{L}\p{N}_-]+)*)/gu
/** A bare name as a tool's argument, as in `activate_skill("tidy")` or `subagent_type: "critic"`. */
const CALL =
  /\b(?:(?:activate_skill|Skill)\(\s*(?:(?:name|skill)\s*[=:]\s*)?|(subagent_type)["']?\s*[=:]\s*)(["'`])([\w-]+)(?=\2)/g
const QUOTED = /(["'`])([\w-]+)\1/g

interface AgentsName {
  part: InstalledSkill
  model: string
  typed: string
  /** The agent does not list it, and `model` is the gateway's name for it. */
  isOnDemand?: boolean
  /** The agent lists it without its plugin, unless another has that name too. */
  isBare?: boolean
}

export interface NamedPlugin {
  name: string
  handover: Handover
  /** Those that are switched on. */
  parts: InstalledSkill[]
  /** By component key: the names of those that the agent finds in a skills folder. */
  inSkillFolder?: Record<string, string>
}

/** What the user types for a skill or command, without the agent's mark. */
export const typedName = (format: PluginFormat, namespace: string, part: PartName): string =>
  format.commandName ? `${namespace}:${format.commandName(part)}` : format.skillName(namespace, part)

/** Every agent is given the same texts, which are searched once. */
const quotedWords = new WeakMap<InstalledSkill, Set<string>>()

export class PartNames {
  /** By `plugin:part`. */
  private readonly inFull = new Map<string, AgentsName>()
  private readonly skills = new Map<string, AgentsName>()
  private readonly subagents = new Map<string, AgentsName>()
  private readonly starts: string[]

  /** Where names collide, the last plugin has them. */
  constructor(
    private readonly format: PluginFormat,
    plugins: NamedPlugin[],
  ) {
    // Where a skill and a subagent share a name, the skill has it.
    for (const plugin of plugins) for (const part of plugin.parts.toReversed()) this.add(plugin, part)
    this.starts = [...new Set([...this.inFull.keys()].map((name) => `${name.split(':')[0]}:`))]
  }

  /** Puts in the agent's names. After a slash, a name is what the user types. */
  rename(text: string, onMention?: (name: AgentsName) => void): string {
    const modelName = (name?: AgentsName): string | undefined => (name && onMention?.(name), name?.model)
    // The pattern is slow, and few texts and lines name a part.
    const mayNamePart = (piece: string): boolean => this.starts.some((start) => piece.includes(start))
    const renameIn = (line: string): string =>
      line.replace(REFERENCE, (written, plugin: string, part: string, at: number) => {
        const name = this.inFull.get(`${plugin}:${part}`)
        return (line[at - 1] === '/' ? name?.typed : modelName(name)) ?? written
      })
    const renamed = mayNamePart(text)
      ? text
          .split('\n')
          .map((line) => (mayNamePart(line) ? renameIn(line) : line))
          .join('\n')
      : text
    if (!text.includes('kill(') && !text.includes('subagent_type')) return renamed
    return renamed.replace(CALL, (call, isSubagent: string | undefined, _, bare: string) => {
      const name = (isSubagent ? this.subagents : this.skills).get(bare)
      const builtIn = isSubagent && builtInSubagent(this.format.hookHost, bare)
      const start = name?.isOnDemand && !isSubagent ? call.replace(/^\w+/, 'skills_read') : call
      return start.slice(0, -bare.length) + (modelName(name) ?? builtIn ?? bare)
    })
  }

  /**
   * Also gives sentences that tell the model how to get the other parts that the text names. A bare name in
   * quotes may mean something else, so it is explained there, and not replaced.
   */
  renameWithAdvice(text: string, self: InstalledSkill): { text: string; advice: string[] } {
    const named = new Set<AgentsName>()
    const renamed = this.rename(text, (name) => named.add(name))
    const quoted = [...remembered(quotedWords, self, () => namesQuotedIn(text))].flatMap((word) =>
      [this.skills.get(word), this.subagents.get(word)].flatMap((name) =>
        name && name.part !== self && name.model !== word ? { word, name } : [],
      ),
    )
    const others = [...new Set([...named, ...quoted.map(({ name }) => name)])].filter(
      ({ part }) => part !== self,
    )
    // Authors for Claude Code wrote for the names that it gives.
    const changed = this.format.dialect === 'claude' ? [] : quoted.filter(({ name }) => !name.isOnDemand)
    const advice = [
      sentence(
        'Among the skills and subagents here,',
        changed.map(({ word, name }) => `"${word}" is called "${name.model}"`),
      ),
      sentence(
        `These are not listed, so read them with the ${OUR_NAME} tool skills_read:`,
        others.flatMap(({ isOnDemand, model }) => (isOnDemand ? model : [])),
      ),
      sentence(
        "If a skill's name is ambiguous, use the full one:",
        others.flatMap(({ isBare, typed }) => (isBare ? typed : [])),
      ),
    ]
    return { text: renamed, advice: advice.flat() }
  }

  private add(named: NamedPlugin, part: InstalledSkill): void {
    const { kind, dialect, userOnly, path = '' } = part.spec
    const name = nameIn(this.format, named, part)
    // In the agent that it was written for, a skill can also be called by the name of its folder.
    const folder = kind === 'skill' ? posix.basename(posix.dirname(path)) : part.name
    for (const bare of [folder, part.name]) {
      this.inFull.set(`${named.name}:${bare}`, name)
      if (kind === 'agent') this.subagents.set(bare, name)
      if (kind === 'skill' && !userOnly) this.skills.set(bare, name)
    }
    // Gemini's commands go by their folders alone.
    if (dialect === 'gemini' && kind === 'command') this.inFull.set(part.name, name)
  }
}

function nameIn(
  format: PluginFormat,
  { handover, inSkillFolder }: NamedPlugin,
  part: InstalledSkill,
): AgentsName {
  const flat = own(inSkillFolder, componentKey(part.spec))
  if (flat) return { part, typed: flat, model: flat }
  const { namespace, onDemand } = handover
  const typed = typedName(format, namespace, part)
  if (onDemand && !part.spec.userOnly) return { part, typed, model: part.id, isOnDemand: true }
  if (part.spec.kind === 'agent') return { part, typed, model: format.subagentName(namespace, part) }
  const model = format.skillName(namespace, part)
  return { part, typed, model, isBare: model === part.slug && !part.spec.userOnly }
}

const sentence = (start: string, items: string[]): string[] =>
  items.length > 0 ? [`${start} ${items.join(', ')}.`] : []

/** A single word, such as "testing", is taken for a name only in a line that speaks of skills or agents. */
function namesQuotedIn(text: string): Set<string> {
  const words = new Set<string>()
  let line = { end: -1, speaksOfParts: false }
  for (const { 2: word, index } of text.matchAll(QUOTED)) {
    if (index > line.end) {
      const found = text.indexOf('\n', index)
      const end = found < 0 ? text.length : found
      line = { end, speaksOfParts: /skill|agent/i.test(text.slice(text.lastIndexOf('\n', index) + 1, end)) }
    }
    if (line.speaksOfParts || word!.includes('-')) words.add(word!)
  }
  return words
}
