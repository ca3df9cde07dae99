// The MCP skills extension. A digest covers the bytes that an agent reads, after rendering.
import { isUtf8 } from 'node:buffer'
import { unescape } from 'node:querystring'
import type { ReadResourceResult, Resource } from '@modelcontextprotocol/server'
import type { Skill } from '@modelcontextprotocol/server/ext/skills'
import { inMiB, PlugboardError, sha256 } from '../../../base'
import { isMarkdown, LARGEST_SKILL, portableSkill, SKILL_FILE, type InstalledSkill } from '../../../skills'
import type { Scope } from '../provider'
import { shelfOf } from './shelf'

const PAGE_SIZE = 100
const MOST_FILES = 512

/** The cursor is the last id of a page, so a change between two pages repeats and skips nothing. */
export function listSkillEntries(scope: Scope, cursor = ''): { skills: Skill[]; nextCursor?: string } {
  const rest = shelfOf(scope)
    .alone.filter(({ id, spec }) => !spec.userOnly && id > cursor)
    .sort((a, b) => (a.id < b.id ? -1 : 1))
  const page = rest.slice(0, PAGE_SIZE)
  const skills = page.flatMap((skill) => {
    try {
      return entryOf(scope, skill)
    } catch {
      // One skill must not spoil the list. Asking for it by URI gives the cause.
      return []
    }
  })
  return { skills, nextCursor: rest.length > PAGE_SIZE ? page.at(-1)!.id : undefined }
}

export function getSkillEntry(scope: Scope, uri: string): Skill | undefined {
  const found = locate(scope, uri)
  return found?.path === SKILL_FILE ? entryOf(scope, found.skill) : undefined
}

export function readSkillResource(scope: Scope, uri: string): ReadResourceResult | undefined {
  const found = locate(scope, uri)
  const file = found && rendered(scope, found.skill, true).files.find(({ path }) => path === found.path)
  if (!file) return undefined
  const bytes = file.read()
  const content = isUtf8(bytes) ? { text: bytes.toString() } : { blob: bytes.toString('base64') }
  return { contents: [{ uri, mimeType: mimeTypeOf(file.path), ...content }] }
}

export function readSkillDirectory(scope: Scope, uri: string): Resource[] | undefined {
  const found = locate(scope, uri)
  if (!found) return undefined
  const prefix = found.path && `${found.path}/`
  const children = new Map<string, Resource>()
  for (const { path } of rendered(scope, found.skill).files.filter((file) => file.path.startsWith(prefix))) {
    const name = path.slice(prefix.length).split('/', 1)[0]!
    const mimeType = prefix + name === path ? mimeTypeOf(path) : 'inode/directory'
    children.set(name, { uri: uriOf(found.skill, prefix + name), name, mimeType })
  }
  return children.size > 0 ? [...children.values()] : undefined
}

function entryOf(scope: Scope, skill: InstalledSkill): Skill {
  const { frontmatter, files } = rendered(scope, skill)
  if (files.length > MOST_FILES) throw tooLarge(skill)
  let total = 0
  const resources = files.map((file) => {
    const bytes = file.read()
    total += bytes.length
    if (total > LARGEST_SKILL) throw tooLarge(skill)
    return { uri: uriOf(skill, file.path), digest: `sha256:${sha256(bytes)}`, size: bytes.length }
  })
  return { uri: uriOf(skill, SKILL_FILE), frontmatter: frontmatter as Skill['frontmatter'], resources }
}

/** No session id is filled in: a digest that changed with each session would cancel the user's approval. */
function rendered({ setup }: Scope, skill: InstalledSkill, acts = false): ReturnType<typeof portableSkill> {
  return portableSkill(skill, skill.slug, { workspace: setup.workspace, acts })
}

/** The standard wants the name in ASCII. */
const addressOf = ({ id, slug }: InstalledSkill): string[] => [id.split(':', 1)[0]!, slug]

function uriOf(skill: InstalledSkill, path: string): string {
  return `skill://${[...addressOf(skill), ...path.split('/')].map(encodeURIComponent).join('/')}`
}

function locate(scope: Scope, uri: string): { skill: InstalledSkill; path: string } | undefined {
  if (!uri.startsWith('skill://')) return undefined
  const [plugin, slug, ...steps] = uri
    .slice('skill://'.length)
    .split('/')
    .map((step) => unescape(step))
  const skill = shelfOf(scope).alone.find((each) => addressOf(each).join() === [plugin, slug].join())
  return skill && { skill, path: steps.join('/') }
}

function mimeTypeOf(path: string): string | undefined {
  return isMarkdown(path) ? 'text/markdown' : undefined
}

function tooLarge({ id }: InstalledSkill): PlugboardError {
  return new PlugboardError(
    'too-large',
    `${id} has over ${MOST_FILES} files or ${inMiB(LARGEST_SKILL)}, more than hosts accept.`,
    {
      hint: 'Read it with skills_read.',
    },
  )
}
