import type { JsonObject } from '../base'
import { readPartText } from '../bundles'
import { withInertShell } from './inline-shell'
import type { InstalledSkill } from './library'
import { fillPlaceholders, type Reader } from './placeholders'

/** A skill's instructions as an agent gets them, with its frontmatter as the bundle wrote it. */
export function readSkill(skill: InstalledSkill, reader: Reader): { frontmatter: JsonObject; body: string } {
  const { frontmatter, body } = readPartText(skill.plugin.root, skill.spec)
  return { frontmatter, body: prepareText(body.trim(), skill, reader) }
}

/** Placeholders go first, so that no value can bring a command in. */
export function prepareText(text: string, skill: InstalledSkill, reader: Reader): string {
  return withInertShell(fillPlaceholders(text, skill, reader))
}
