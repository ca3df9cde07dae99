import { mkdirSync, readdirSync, readlinkSync, symlinkSync, unlinkSync } from 'node:fs'
import { join, parse, resolve } from 'node:path'
import type { Diagnostic } from '../../../shared/components'
import { toDiagnostic } from '../../base/errors'
import { own } from '../../base/json'
import { isInside } from '../../base/paths'
import { ifExists } from '../../base/read-file'
import type { InstalledSkill } from '../../skills/library'
import { agentSkillName } from '../../skills/names'
import { bareName } from '../../store/find-record'
import type { Home } from '../../store/home'
import { isFolder } from '../folders'
import { linkedSkillId, type LinkedFolder } from '../skill-folders'
import { copiesFolder, renderedCopy } from './copies'

/** Makes our links in the folder those of `skills`, and touches nothing else in it. */
export function linkSkills(
  home: Home,
  folder: LinkedFolder,
  skills: InstalledSkill[],
): Pick<LinkedFolder, 'links' | 'diagnostics'> {
  mkdirSync(folder.path, { recursive: true })
  const stale = ourLinks(home, folder.path)
  const links: LinkedFolder['links'] = {}
  const diagnostics: Diagnostic[] = []
  for (const [skill, name] of nameLinks(skills, folder.links, theirNames(folder.path, stale))) {
    const link = join(folder.path, name)
    try {
      const copy = renderedCopy(home, skill, name)
      const target = stale.get(name)
      if (target !== copy) {
        if (target) unlinkSync(link)
        stale.delete(name)
        // Windows lets anyone make a junction; other systems ignore the type.
        symlinkSync(copy, link, 'junction')
      }
      stale.delete(name)
      links[linkedSkillId(skill.plugin.id, skill.spec)] = name
    } catch (error) {
      const { message, ...fault } = toDiagnostic(error, link)
      diagnostics.push({ ...fault, severity: 'warning', message: `${skill.id} is not linked. ${message}` })
    }
  }
  for (const name of stale.keys()) unlinkSync(join(folder.path, name))
  return { links, diagnostics }
}

export function unlinkSkills(home: Home, path: string): void {
  for (const name of ourLinks(home, path).keys()) unlinkSync(join(path, name))
}

/** The target of each link that leads to one of our copies. That alone makes a link ours. */
export function ourLinks(home: Home, path: string): Map<string, string> {
  const entries = isFolder(path) ? readdirSync(path, { withFileTypes: true }) : []
  const links = entries
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => [name, resolve(path, readlinkSync(join(path, name)))] as const)
  return new Map(links.filter(([, target]) => isInside(copiesFolder(home), target)))
}

/** The user's own skills, and the commands beside them, which a skill of the same name would hide. */
function theirNames(path: string, ours: Map<string, string>): Set<string> {
  const skills = readdirSync(path).filter((name) => !ours.has(name))
  const commands = ifExists(() => readdirSync(join(path, '../commands'))) ?? []
  return new Set([...skills, ...commands.map((file) => parse(file).name)].map((name) => name.toLowerCase()))
}

/** A link keeps its name. A new one takes its skill's, or else that with its plugin's in front. */
function nameLinks(
  skills: InstalledSkill[],
  known: LinkedFolder['links'],
  taken: Set<string>,
): Map<InstalledSkill, string> {
  const names = new Map<InstalledSkill, string>()
  const isTaken = (name: string): boolean => taken.has(name)
  const give = (skill: InstalledSkill, name: string): void => {
    names.set(skill, name)
    taken.add(name)
  }
  for (const skill of skills) {
    const name = own(known, linkedSkillId(skill.plugin.id, skill.spec))
    if (name && !isTaken(name)) give(skill, name)
  }
  for (const skill of skills.filter((each) => !names.has(each))) {
    const { slug, plugin } = skill
    give(skill, isTaken(slug) ? agentSkillName(`${bareName(plugin.id)} ${slug}`, isTaken) : slug)
  }
  return names
}
