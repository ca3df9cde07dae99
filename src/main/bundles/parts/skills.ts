import { posix } from 'node:path'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { descriptionIn, LONGEST_YAML, nameIn, parseMarkdown, type Markdown } from '../frontmatter'
import type { Skill } from '../model'
import { broken, type Part } from '../reading'
import { defined, isNo, nonEmpty, objectOf, textOf, textsOf, uniqueBy } from '../values'
import { needsOf } from './skill-needs'

const SKILL_FILE = 'SKILL.md'
const OPENING_LENGTH = 700
const MOST_TOPICS = 100

/** Most bundles are read in two formats or more, which find the same skills. */
const alreadyRead = new WeakMap<TreeNode, Part>()

/** The skills in each place: a folder of skill folders, one skill's folder, or its file. */
export function readSkills(folder: BundleFolder, places: TreeNode[], { recursive = false } = {}): Part[] {
  const files = [...new Set(folder.onlySkillsIn ?? places)].flatMap((place) =>
    skillFilesIn(folder, place, recursive),
  )
  return uniqueBy(files, ({ location, path }) => location || path).map((file) => {
    if (!alreadyRead.has(file)) alreadyRead.set(file, readSkillFile(folder, file))
    return alreadyRead.get(file)!
  })
}

export function readSkillFile(folder: BundleFolder, file: TreeNode): Part {
  const folderName = folder.parentName(file)
  try {
    const markdown = folder.markdown(file)
    const part = skillPart({ kind: 'skill', name: nameIn(markdown) ?? folderName, path: file.path }, markdown)
    if (codexHidesFromModel(folder, file)) part.skill.userOnly = true
    if (hasSiblings(folder, file)) part.skill.hasFiles = true
    return part
  } catch (error) {
    return broken('skill', folderName, file.path, error)
  }
}

export function skillPart(
  identity: Pick<Skill, 'kind' | 'name' | 'path' | 'content' | 'dialect'>,
  markdown: Markdown,
): Extract<Part, { skill: Skill }> {
  const { frontmatter } = markdown
  const argumentNames = textsOf(frontmatter.arguments).flatMap((names) => names.split(/[\s,]+/))
  const skill = defined({
    ...identity,
    description:
      [descriptionIn(markdown), textOf(frontmatter.when_to_use)].filter(Boolean).join(' ') || undefined,
    argumentHint: argumentHint(frontmatter['argument-hint']),
    argumentNames: nonEmpty(argumentNames),
    topics: topicsOf(markdown.body),
    ...needsOf(markdown),
  })
  return { kind: skill.kind, name: skill.name, skill, markdown }
}

function hasSiblings(folder: BundleFolder, skillFile: TreeNode): boolean {
  const parent = folder.find(posix.dirname(skillFile.path))
  return !!parent && [...folder.walk(parent, () => false)].length > 1
}

/** Codex keeps that restriction in a file beside the skill. */
function codexHidesFromModel(folder: BundleFolder, skillFile: TreeNode): boolean {
  const file = folder.find(posix.join(skillFile.path, '../agents/openai.yaml'))
  const text = file && folder.attempt(file.path, () => folder.text(file, LONGEST_YAML))
  if (!text?.includes('allow_implicit_invocation')) return false
  return isNo(
    objectOf(parseMarkdown(`---\n${text.replace(/^---/, '')}\n---`).frontmatter.policy)
      .allow_implicit_invocation,
  )
}

/** YAML takes the customary `[file]` for a list. */
function argumentHint(value: unknown): string | undefined {
  if (!Array.isArray(value)) return textOf(value)
  const words = value.flatMap(
    (item) => textOf(item) ?? Object.entries(objectOf(item)).map((pair) => textsOf(pair).join(': ')),
  )
  return words.length > 0 ? `[${words.join(', ')}]` : undefined
}

export function skillFilesIn(folder: BundleFolder, place: TreeNode, recursive: boolean): TreeNode[] {
  if (!place.isFolder) {
    if (/\.md$/i.test(place.name)) return [place]
    folder.warn('wrong-file-kind', `${place.path} should be a folder of skills, but is a file.`, place.path)
    return []
  }
  const own = folder.child(place, SKILL_FILE)
  if (own) return [own]

  const files: TreeNode[] = []
  for (const node of folder.walk(place, (inner) => recursive && !folder.child(inner, SKILL_FILE))) {
    const file = folder.usable(node)?.isFolder ? folder.child(node, SKILL_FILE) : undefined
    if (file) files.push(file)
  }
  return files
}

/** Words for search. A skill's opening and headings often say when to use it in words that its description lacks. */
function topicsOf(body: string): string | undefined {
  const headings =
    body
      .slice(OPENING_LENGTH)
      .match(/\n##+ .*/g)
      ?.join('') ?? ''
  const words = (body.slice(0, OPENING_LENGTH) + headings).toLowerCase().match(/[^\s!-/:-@[-`{-~]{3,30}/g)
  return [...new Set(words)].slice(0, MOST_TOPICS).join(' ') || undefined
}
