// What a skills folder should hold: each skill and command as a plain Agent Skill.
import { readdirSync } from 'node:fs'
import { join, parse } from 'node:path'
import { componentKey } from '../../../shared/components'
import type { Files } from '../../agents'
import { ifExists, own } from '../../base'
import { contextOf, isOnIn, readProjectSwitches, type InstalledPlugin, type Setup } from '../../settings'
import {
  agentSkillName,
  CODEX_USER_ONLY,
  isSkill,
  portableSkill,
  skillLoader,
  type InstalledSkill,
} from '../../skills'
import type { skillFoldersOn } from '../connections'
import { sourceStampOf } from '../generate/bundle-files'
import { folderRecipient, type Ledger, type Parcel } from '../ledger'
import { circumstancesOf } from '../plan/circumstances'
import { planFor } from '../plan/plan'
import { aboutPlugin, keyOf, type Delivery, type WantedParcel } from './delivery'
import { isTheirs } from './sync-folder'

export function folderDelivery(
  setup: Setup,
  ledger: Ledger,
  { id, path, readers }: ReturnType<typeof skillFoldersOn>[number],
): Delivery {
  const recipient = folderRecipient(id)
  const parcels = ledger.parcels[recipient] ?? {}
  const plans = readers.map((reader) => planFor(setup, circumstancesOf(setup, ledger, reader.id)))
  const projects = readProjectSwitches(setup)
  // A plugin that one reader or one project must not get stays out of the folder, and reaches the others by
  // another route.
  const isForAll = (plugin: InstalledPlugin): boolean =>
    plans.every(({ plugins }) => !plugins.get(plugin.id)!.absence) &&
    projects.every((switches) => isOnIn(switches, plugin))
  const takesUserOnly = plans.every(
    ({ circumstances }) => !(circumstances.connection && circumstances.agent?.listsUserOnlySkills),
  )
  const loadSkills = skillLoader(setup)
  let taken: Set<string> | undefined

  const parcelOf = (plugin: InstalledPlugin): WantedParcel => {
    const source = sourceStampOf(plugin)
    const { dataDir } = contextOf(setup.home, plugin)
    return {
      key: keyOf(
        source,
        plugin.root,
        dataDir,
        plugin.entry.disabled,
        plugin.entry.options,
        path,
        takesUserOnly,
      ),
      pack() {
        const all = loadSkills(plugin).filter(({ spec, enabled }) => enabled && isSkill(spec))
        const skills = all.filter(({ spec }) => takesUserOnly || !spec.userOnly)
        const named = nameFolders(
          path,
          skills,
          own(parcels, plugin.id),
          (taken ??= takenNames(path, parcels)),
        )
        return {
          ...aboutPlugin(plugin, source),
          hasAll: skills.length === all.length,
          parts: Object.fromEntries(named.map(([skill, name]) => [componentKey(skill.spec), name])),
          folders: new Map(
            named.map(([skill, name]) => [join(path, name), () => skillFolderFiles(skill, name)]),
          ),
        }
      },
    }
  }
  const hasSkills = ({ summary }: InstalledPlugin): boolean => summary.counts.some(isSkill)
  const wanted = setup.plugins.filter((plugin) => hasSkills(plugin) && isForAll(plugin))
  return {
    recipient,
    parcels: new Map(wanted.map((plugin) => [plugin.id, parcelOf(plugin)])),
    register: () => ({ settings: [] }),
  }
}

/**
 * Files are linked, so that a script still finds its neighbours in the bundle. On Windows that takes a
 * privilege.
 */
const asFoundIn = (file: string): Files[string] =>
  process.platform === 'win32' ? { copyOf: file } : { linkTo: file }

export function skillFolderFiles(skill: InstalledSkill, name: string): Files {
  const { files } = portableSkill(skill, name, { acts: true })
  return Object.fromEntries([
    ...files.map(
      (file) => [file.path, file.original ? asFoundIn(file.original) : file.read().toString()] as const,
    ),
    ...(skill.spec.userOnly ? [[CODEX_USER_ONLY.path, CODEX_USER_ONLY.text] as const] : []),
  ])
}

/**
 * The names that a new skill must not take: those in the folder or in the ledger, and those of the user's
 * commands beside it, which a skill of the same name would hide.
 */
function takenNames(path: string, parcels: Record<string, Parcel>): Set<string> {
  const commands = (ifExists(() => readdirSync(join(path, '../commands'))) ?? []).map(
    (file) => parse(file).name,
  )
  const ours = Object.values(parcels).flatMap(({ parts = {} }) => Object.values(parts))
  return new Set(
    [...(ifExists(() => readdirSync(path)) ?? []), ...commands, ...ours].map((name) => name.toLowerCase()),
  )
}

/**
 * A skill keeps the folder that it has. A new one is named after the skill, with the plugin's name in front
 * if that is taken.
 */
function nameFolders(
  path: string,
  skills: InstalledSkill[],
  before: Parcel | undefined,
  taken: Set<string>,
): [InstalledSkill, string][] {
  const isTaken = (name: string): boolean => taken.has(name) || AGENTS_COMMANDS.includes(name)
  return skills.map((skill) => {
    const known = own(before?.parts, componentKey(skill.spec))
    if (known && !isTheirs(join(path, known)) && !AGENTS_COMMANDS.includes(known)) return [skill, known]
    const [plugin] = skill.plugin.id.split('@')
    const name = isTaken(skill.slug) ? agentSkillName(`${plugin} ${skill.slug}`, isTaken) : skill.slug
    taken.add(name)
    return [skill, name]
  })
}

/** A plain skill of one of these names would take over a command of the agent's own. */
const AGENTS_COMMANDS = (
  'agents bug clear compact config context cost doctor exit export help hooks init login logout mcp memory ' +
  'model permissions plan plugin quit resume review rewind security-review skills status usage'
).split(' ')
