import { isObject } from '../../base'
import type { Markdown } from '../frontmatter'

/** The first rule of the Agent Skills standard that a skill breaks, in words. */
export function skillRuleBrokenBy({ frontmatter, loose }: Markdown, folderName: string): string | undefined {
  const { name, description, compatibility, metadata } = frontmatter
  if (loose) return 'its frontmatter must be valid YAML'
  if (!isText(name, 64) || !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name)) {
    return '"name" must be 1 to 64 lower-case letters and digits, with single hyphens between them'
  }
  if (name !== folderName) return `"name" must equal the name of its folder, ${folderName}`
  if (!isText(description, 1024)) return '"description" must be 1 to 1024 characters'
  if (compatibility !== undefined && !isText(compatibility, 500))
    return '"compatibility" must be 1 to 500 characters'
  if (metadata !== undefined && !isObject(metadata)) return '"metadata" must be a map'
  return undefined
}

function isText(value: unknown, longest: number): value is string {
  return typeof value === 'string' && value.trim() !== '' && [...value].length <= longest
}
