// A skill or command as a valid Agent Skill that works away from its bundle.
import { basename, dirname, join, relative } from 'node:path'
import { isInside, LIMITS, readBytes, readText, type JsonObject } from '../base'
import { defined, LONGEST_DESCRIPTION, objectOf } from '../bundles'
import { withPositionsNamed } from './arguments'
import { folderOf, isMarkdown, realPathInBundle, SKILL_FILE, supportingFiles } from './files'
import { withFrontmatter } from './frontmatter'
import type { InstalledSkill } from './library'
import { describedWithTitle } from './names'
import type { Reader } from './placeholders'
import { prepareText, readSkill } from './text'

/** The most that every host accepts. */
export const LARGEST_SKILL = 16 * 1024 * 1024

const LONGEST_COMPATIBILITY = 500
const UPWARD_PATH = /\.\.\/(?<=(?:^|[\s(`"'=])...)[\w.@/-]*[\w/]/g

interface PortableFile {
  path: string
  /** Where it lies in the bundle, for a file that is used as it is. Markdown is rendered instead. */
  original?: string
  read(): Buffer
}

/** SKILL.md comes first. */
export function portableSkill(
  skill: InstalledSkill,
  name: string,
  reader: Reader,
): { frontmatter: JsonObject; files: PortableFile[] } {
  const { frontmatter: written, body } = readSkill(skill, reader)
  const { text, argumentNames } = withPositionsNamed(body, skill.spec)
  const frontmatter = portableFrontmatter({ ...skill, spec: { ...skill.spec, argumentNames } }, name, written)
  const main = withFrontmatter(frontmatter, anchorPaths(text, skill, SKILL_FILE))

  const others = supportingFiles(skill).map(({ path, realPath, size }): PortableFile => {
    if (!isMarkdown(path) || size > LIMITS.markdownBytes) {
      return { path, original: realPath, read: () => readBytes(realPath, LARGEST_SKILL, path) }
    }
    const render = (): string => prepareText(readText(realPath, LIMITS.markdownBytes, path), skill, reader)
    return { path, read: () => Buffer.from(anchorPaths(render(), skill, path)) }
  })
  return { frontmatter, files: [{ path: SKILL_FILE, read: () => Buffer.from(main) }, ...others] }
}

/** Keys that would run something or grant a permission, such as `hooks` and `allowed-tools`, are left out. */
function portableFrontmatter(skill: InstalledSkill, name: string, written: JsonObject): JsonObject {
  const { spec } = skill
  const metadata = Object.entries(objectOf(written.metadata)).filter(
    ([key, value]) => key !== '__proto__' && typeof value === 'string',
  )
  return defined({
    name,
    description: clipped(
      describedWithTitle({ ...skill, description: spec.description ?? name }),
      LONGEST_DESCRIPTION,
    ),
    license: clipped(written.license, LONGEST_DESCRIPTION),
    compatibility: clipped(written.compatibility, LONGEST_COMPATIBILITY),
    metadata: metadata.length > 0 ? Object.fromEntries(metadata) : undefined,
    'argument-hint': spec.argumentHint,
    arguments: spec.argumentNames,
    'disable-model-invocation': spec.userOnly || undefined,
  })
}

export function clipped(value: unknown, length: number): string | undefined {
  if (typeof value !== 'string' || !value.trim()) return undefined
  const text = value.trim()
  return text.length <= length ? text : [...text].slice(0, length).join('')
}

/** Makes absolute each path that leads out of the skill's folder to something else in its bundle. */
export function anchorPaths(
  text: string,
  skill: InstalledSkill,
  file: string,
  root = skill.plugin.root,
): string {
  const folder = folderOf(skill)
  return text.replace(UPWARD_PATH, (written) => {
    const target = join(folder, dirname(file), written)
    const staysValid = basename(written) === '..' || (file !== SKILL_FILE && isInside(folder, target))
    return !staysValid && realPathInBundle(skill, target)
      ? join(root, relative(skill.plugin.root, target))
      : written
  })
}
