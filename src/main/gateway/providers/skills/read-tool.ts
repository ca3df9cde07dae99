import { isUtf8 } from 'node:buffer'
import { readdirSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { CallToolResult } from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { LIMITS, PlugboardError, readBytes, validate, type JsonObject } from '../../../base'
import {
  findSkill,
  folderOf,
  isMarkdown,
  parseArguments,
  prepareText,
  readSkill,
  realPathInBundle,
  skillCaveat,
  substituteArguments,
  supportingFiles,
  type InstalledSkill,
} from '../../../skills'
import type { Scope } from '../provider'
import { shelfOf, type Shelf } from './shelf'

const MOST_FILES_NAMED = 50

const inputSchema = z.object({
  name: z.string(),
  file: z.optional(z.string()),
  arguments: z.optional(z.string()),
})

export function readSkillOrFile(scope: Scope, args: JsonObject): CallToolResult {
  const input = validate(inputSchema, args, 'The input')
  const shelf = shelfOf(scope)
  const skill = findSkill(shelf.served, input.name)
  const text = input.file ? fileText(shelf, skill, input.file) : instructions(shelf, skill, input.arguments)
  return { content: [{ type: 'text', text }] }
}

function instructions({ reader, served }: Shelf, skill: InstalledSkill, typed?: string): string {
  const { body } = readSkill(skill, reader)
  const caveat = skillCaveat(skill.spec)
  const files = supportingFiles(skill).map(({ path }) => path)
  const notes = [
    `Relative paths start at ${folderOf(skill)}. Read one with skills_read, name "${skill.id}" and file.`,
    files.length > 0 && `Files: ${listed(files)}`,
    served.some((other) => other !== skill && other.plugin === skill.plugin) &&
      "Read this plugin's other skills with skills_read too.",
    caveat,
  ]
  // Without arguments the text stays whole, since many a `$1` in a skill is a shell's or a price.
  const text = typed === undefined ? body : substituteArguments(body, parseArguments(typed), skill.spec)
  return `${text}\n\n---\n${notes.filter(Boolean).join('\n')}`
}

function fileText(shelf: Shelf, skill: InstalledSkill, file: string): string {
  // Authors often start a path at the plugin's root.
  const [path] = [folderOf(skill), skill.plugin.root].flatMap(
    (start) => realPathInBundle(skill, resolve(start, file)) ?? [],
  )
  if (!path) {
    throw new PlugboardError('not-found', `${file} is not a file inside the plugin ${skill.plugin.id}.`, {
      hint: 'Read the skill without `file` to see its files.',
    })
  }
  if (statSync(path).isDirectory())
    return `${file} is a folder that holds: ${listed(readdirSync(path).sort())}`

  const isAtPath = (other: InstalledSkill): boolean =>
    other.plugin === skill.plugin &&
    other.spec.content === undefined &&
    realPathInBundle(other, join(other.plugin.root, other.spec.path!)) === path
  const sibling = shelf.served.find(isAtPath)
  if (sibling) return instructions(shelf, sibling)
  if (shelf.switchedOff.some(isAtPath)) throw new PlugboardError('switched-off', `${file} is switched off.`)

  const bytes = readBytes(path, LIMITS.markdownBytes, file)
  if (!isUtf8(bytes) || bytes.includes(0)) return `${file} is not text. It is at ${path}.`
  const text = new TextDecoder().decode(bytes)
  return isMarkdown(path) ? prepareText(text, skill, shelf.reader) : text
}

function listed(paths: string[]): string {
  const more = paths.length - MOST_FILES_NAMED
  return paths.slice(0, MOST_FILES_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '')
}
