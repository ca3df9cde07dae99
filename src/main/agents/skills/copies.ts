import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { APP_VERSION } from '../../base/app-files'
import { sha256 } from '../../base/hash'
import { isInside } from '../../base/paths'
import { ifExists } from '../../base/read-file'
import type { InstalledSkill } from '../../skills/library'
import { portableSkill } from '../../skills/portable'
import { writeSkillFolder } from '../../skills/write-folder'
import type { Home } from '../../store/home'

// A rendered copy lies at `KEY/NAME`. The key covers all that goes into it, so a copy never changes.

export const copiesFolder = (home: Home): string => join(home.dir, 'linked-skills')

export function renderedCopy(home: Home, skill: InstalledSkill, name: string): string {
  // The files of a plugin outside the store change with no new version.
  const liveFiles = isInside(home.dir, skill.plugin.root) ? [] : contentOf(skill, name)
  const key = sha256(JSON.stringify([APP_VERSION, skill.plugin, skill.spec, name, liveFiles])).slice(0, 16)
  const folder = join(copiesFolder(home), key)
  if (!existsSync(join(folder, name))) {
    const staging = `${folder}.tmp`
    for (const leftover of [staging, folder]) rmSync(leftover, { recursive: true, force: true })
    mkdirSync(staging, { recursive: true })
    writeSkillFolder(skill, join(staging, name))
    renameSync(staging, folder)
  }
  return join(folder, name)
}

function contentOf(skill: InstalledSkill, name: string): unknown[] {
  return portableSkill(skill, name, {}).files.map((file) => [
    file.path,
    file.original ?? file.read().toString(),
  ])
}

export function removeCopiesExcept(home: Home, kept: string[]): void {
  const keys = new Set(kept.map((copy) => basename(dirname(copy))))
  for (const key of ifExists(() => readdirSync(copiesFolder(home))) ?? []) {
    if (!keys.has(key)) rmSync(join(copiesFolder(home), key), { recursive: true, force: true })
  }
}
