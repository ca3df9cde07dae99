// Makes the texts of a plugin ready for one agent, in no agent's format yet.
import { join, posix } from 'node:path'
import type { PluginFormat, PreparedPlugin, PreparedSkill, PreparedSubagent } from '../../agents'
import { own, readText, resolveInside, type JsonObject } from '../../base'
import { isTypedCommand, LONGEST_DESCRIPTION, type Bundle, type Rule } from '../../bundles'
import {
  anchorPaths,
  clipped,
  fillPlaceholders,
  isInOtherScript,
  isSkill,
  SKILL_FILE,
  withInertShell,
  withPositionsNamed,
  type InstalledSkill,
} from '../../skills'
import type { Handover } from '../plan/model'
import type { Originals } from './originals'
import type { StandIns } from './stand-ins'

const WRITING_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit']
const DOCUMENT = /^[\p{L}\p{N}_./-]+\.(md|txt|json|ya?ml)\b/u
/** In bytes, for one subagent. */
const MOST_ATTACHED = 64 * 1024

export interface Preparation {
  format: PluginFormat
  bundle: Bundle
  partText: Originals['partText']
  handover: Handover
  automation: boolean
  /** The skills, commands, rules and subagents that the plan hands over. */
  parts: InstalledSkill[]
  /** Puts the agent's names for skills, subagents and tools into a text. */
  rename: (text: string) => string
  /** The same for a part's own text, to which it adds how to get the other parts that it names. */
  renamePart: (text: string, part: InstalledSkill) => string
  /** The same for a list of tools, which adapters get in Claude Code's spelling. */
  renameTool: (tool: string) => string
  /** The tools to name in place of a set, such as `mcp__db`. */
  toolSets: Record<string, string[] | undefined>
  standIns: StandIns
}

/**
 * A skill's folder in the generated plugin. Claude Code also calls a skill by its folder, so there the
 * author's name is kept.
 */
export function folderInCopy({ format, parts }: Preparation, { slug, spec }: InstalledSkill): string {
  const own = format.dialect === 'claude' && /^skills\/([\w-]+)\/SKILL\.md$/.exec(spec.path ?? '')?.[1]
  return `skills/${own && own !== slug && !parts.some((other) => other.slug === own.toLowerCase()) ? own : slug}`
}

export function preparePlugin(preparation: Preparation): PreparedPlugin {
  const { bundle, handover, automation, parts } = preparation
  const ruleOf = ({ spec }: InstalledSkill): Rule | undefined =>
    bundle.rules.find(({ kind, name }) => kind === spec.kind && name === spec.name)
  const always = new Set(parts.filter((part) => ruleOf(part)?.applies === 'always'))
  const subagents = parts.filter(({ spec }) => spec.kind === 'agent')
  const skills = parts.filter((part) => part.spec.kind !== 'agent' && !always.has(part))
  return {
    name: handover.name,
    namespace: handover.namespace,
    root: handover.root,
    description: bundle.description,
    automation,
    skills: skills.map((skill) => ({ ...prepareSkill(preparation, skill), globs: ruleOf(skill)?.globs })),
    subagents: subagents.map((subagent) => prepareSubagent(preparation, subagent)),
    context:
      [...always].map((rule) => withInertShell(textOf(preparation, rule).body)).join('\n\n') || undefined,
  }
}

function prepareSkill(preparation: Preparation, skill: InstalledSkill): PreparedSkill {
  const { format, handover, automation, renameTool } = preparation
  const { name, slug, title, spec } = skill
  const { frontmatter, body: written, fill } = textOf(preparation, skill)
  const { text: body, argumentNames } = withPositionsNamed(written, spec)
  const { hooks, ...harmless } = frontmatter
  const inert = withInertShell(body)
  return {
    name,
    slug,
    title,
    kind: spec.kind as PreparedSkill['kind'],
    description: describe(preparation, spec.description) ?? name,
    userOnly:
      !!spec.userOnly ||
      handover.onDemand ||
      (isTypedCommand(spec) && !format.abilities.includes('model-picks-commands')),
    modelOnly: !!spec.modelOnly,
    argumentHint: spec.argumentHint,
    argumentNames,
    body: inert,
    // The review named the commands that the reader found, and no others may run.
    liveBody: automation && spec.inlineShell ? body : inert,
    allowedTools: automation ? (spec.allowedTools ?? []).map((tool) => renameTool(fill(tool))) : [],
    written: withSubagentNamed(preparation, automation && spec.hooks ? frontmatter : harmless),
    folder: folderInCopy(preparation, skill),
  }
}

/** A skill may run in one of its plugin's subagents. */
function withSubagentNamed(
  { format, handover, parts, rename }: Preparation,
  frontmatter: JsonObject,
): JsonObject {
  const { agent } = frontmatter
  if (typeof agent !== 'string') return frontmatter
  const own = parts.find(({ spec }) => spec.kind === 'agent' && spec.name === agent)
  return { ...frontmatter, agent: own ? format.subagentName(handover.namespace, own) : rename(agent) }
}

function prepareSubagent(preparation: Preparation, part: InstalledSkill): PreparedSubagent {
  const { format, bundle, renameTool, toolSets } = preparation
  const toolsFor = (tool: string): string[] => own(toolSets, tool) ?? [renameTool(tool)]
  const { name, slug, title } = part
  const {
    dialect,
    description,
    tools,
    withoutTools = [],
    readOnly,
    model,
  } = bundle.subagents.find((subagent) => subagent.name === name)!
  const { frontmatter, body } = textOf(preparation, part)
  const isAtHome = dialect === format.dialect
  return {
    name,
    slug,
    title,
    // Authors for Claude Code put whole examples into a description, so it is not shortened there.
    description:
      describe(preparation, description, format.dialect === 'claude' ? Infinity : LONGEST_DESCRIPTION) ??
      name,
    prompt: [
      body,
      ...preloadedSkills(preparation, frontmatter),
      ...namedDocuments(preparation, part, body),
    ].join('\n\n'),
    tools: tools?.flatMap(toolsFor),
    withoutTools: [...withoutTools.flatMap(toolsFor), ...(readOnly ? WRITING_TOOLS : [])],
    model: isAtHome ? model : undefined,
    written: isAtHome ? frontmatter : {},
  }
}

/** Claude Code starts a subagent with the text of the skills that it lists. Other agents have no such key. */
function preloadedSkills(preparation: Preparation, frontmatter: JsonObject): string[] {
  const { format, bundle, handover, parts } = preparation
  if (format.dialect === 'claude') return []
  const listed = [frontmatter.skills]
    .flat()
    .flatMap((names) => (typeof names === 'string' ? names.split(/[\s,]+/) : []))
  return listed.flatMap((name) => {
    const skill = parts.find(
      ({ spec }) =>
        isSkill(spec) && !spec.userOnly && [spec.name, `${bundle.name}:${spec.name}`].includes(name),
    )
    if (!skill) return []
    const folder = join(handover.root, folderInCopy(preparation, skill))
    return `<skill name="${skill.title}" folder="${folder}">\n${withInertShell(textOf(preparation, skill).body)}\n</skill>`
  })
}

/** Where a subagent could not open the plugin's documents that it is told to read, it is given them. */
function namedDocuments(
  { format, handover: { root }, rename }: Preparation,
  part: InstalledSkill,
  body: string,
): string[] {
  if (format.abilities.includes('reads-beyond-skills')) return []
  const named = body
    .split(`${root}/`)
    .slice(1)
    .flatMap((rest) => DOCUMENT.exec(rest)?.[0] ?? [])
  let room = MOST_ATTACHED
  return [...new Set(named)].flatMap((path) => {
    try {
      const text = readText(resolveInside(part.plugin.root, path), room)
      room -= Buffer.byteLength(text)
      return `<file path="${root}/${path}">\n${rename(text.trim())}\n</file>`
    } catch {
      // The path is only an example, or there is no room left.
      return []
    }
  })
}

/** Where a plugin's name in another script is lost from its namespace, its descriptions open with it. */
function describe(
  { bundle, handover, rename }: Preparation,
  description = '',
  longest = LONGEST_DESCRIPTION,
): string | undefined {
  const opening =
    description && isInOtherScript(bundle.name) && !isInOtherScript(handover.namespace)
      ? `${bundle.name}: `
      : ''
  return clipped(opening + rename(description), longest)
}

function textOf(
  preparation: Preparation,
  part: InstalledSkill,
): { frontmatter: JsonObject; body: string; fill: (text: string) => string } {
  const {
    format,
    handover: { root },
    renamePart,
    standIns,
  } = preparation
  const { frontmatter, body } = preparation.partText(part.spec)
  const { kind, path = '' } = part.spec
  const folder = kind === 'skill' ? folderInCopy(preparation, part) : posix.dirname(path)
  // Claude Code knows the project's folder. Elsewhere it is the folder that the agent works in.
  const workspace = format.dialect === 'claude' ? undefined : '.'
  const fill = (text: string): string =>
    fillPlaceholders(text, part, { workspace, acts: true, copy: { root, folder: join(root, folder) } })
  const staysPut = posix.dirname(path) === folderInCopy(preparation, part)
  const anchored = staysPut ? body : anchorPaths(body, part, SKILL_FILE, root)
  const text = standIns.redirect(renamePart(fill(anchored.trim()), part), folder)
  return { frontmatter, body: withProgramsLocated(preparation, text), fill }
}

/** Claude Code puts a plugin's `bin/` on the PATH, so texts call those programs by name alone. */
function withProgramsLocated({ format, bundle, handover, automation }: Preparation, text: string): string {
  if (!automation || format.abilities.includes('programs') || bundle.programs.length === 0) return text
  const words = new Set(text.split(/\.?[^\w./-]+|\.$/))
  const called = bundle.programs.filter((path) => words.has(posix.basename(path)))
  if (called.length === 0) return text
  return `${text}\n\nThese programs are not on the PATH, so run them by their paths: ${called.map((path) => join(handover.root, path)).join(', ')}`
}
