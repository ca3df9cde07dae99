import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { InstalledSkill } from './library'
import { portableSkill } from './portable'

// Through a link, a script still finds what lies around it in its bundle. Windows reserves links to files.
const place = process.platform === 'win32' ? copyFileSync : symlinkSync

/** Writes a skill or command as an Agent Skill into a new folder, whose name becomes the skill's. */
export function writeSkillFolder(skill: InstalledSkill, folder: string): void {
  for (const file of portableSkill(skill, basename(folder), {}).files) {
    const target = join(folder, file.path)
    mkdirSync(dirname(target), { recursive: true })
    if (file.original) place(file.original, target)
    else writeFileSync(target, file.read(), { flag: 'wx' })
  }
}
