// Converts what 0.1.0 stored. Each step can be repeated, and the old files are removed last.
import { cpSync, existsSync, lstatSync, readlinkSync, rmSync, unlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { componentKey } from '../../../shared/components'
import { knownAgents, settingsEdits, settingsOf, thisMachine } from '../../agents'
import { localPath, renamePatiently } from '../../base'
import { readSetup } from '../../settings'
import { loadSkills, type InstalledSkill } from '../../skills'
import { editConfig, fingerprintLink, type Config, type ConfigEdit, type Home } from '../../store'
import { awaitsUpgrade } from '../has-ledger'
import { ledgerFile } from '../ledger'
import { readLedger } from '../read-ledger'
import { skillFolderFiles } from '../reconcile/folder-delivery'
import { filesBelow, fingerprintOf, writtenFiles } from '../reconcile/sync-folder'
import { connectionFile, copiesFolder, linksFile, overlapsFile, targetOf } from './format-1'

export async function finishUpgrade(home: Home): Promise<void> {
  if (!awaitsUpgrade(home)) return
  const ledger = readLedger(home)
  const setup = readSetup(home)
  ledgerFile(home).write(ledger)

  const skills = new Map(
    loadSkills(setup, setup.plugins).map((skill) => [
      `${skill.plugin.id}/${componentKey(skill.spec)}`,
      skill,
    ]),
  )
  for (const [plugin, { parts = {}, folders }] of Object.values(ledger.parcels).flatMap((parcels) =>
    Object.entries(parcels),
  )) {
    Object.keys(parts).forEach((part, at) =>
      replaceLink(home, localPath(folders[at]!), skills.get(`${plugin}/${part}`)),
    )
  }
  await editConfig(home, (config) => withoutAutomaticEntries(home, config))

  rmSync(copiesFolder(home), { recursive: true, force: true })
  for (const { id } of knownAgents(thisMachine())) connectionFile(home, id).remove()
  linksFile(home).remove()
  overlapsFile(home).remove()
}

/**
 * Replaces a link that 0.1.0 put into a skills folder with the folder that it led to. 0.1.0 kept no list of
 * the files there, so whatever differs from a fresh copy counts as the user's edit.
 */
function replaceLink(home: Home, link: string, skill: InstalledSkill | undefined): void {
  const target = targetOf(link)
  if (!target || basename(dirname(dirname(target))) !== basename(copiesFolder(home))) return
  const copy = join(copiesFolder(home), basename(dirname(target)), basename(target))
  if (!existsSync(copy)) return unlinkSync(link)

  const fresh = Object.entries(skill ? skillFolderFiles(skill, basename(link)) : {})
  const linksIntoStore = filesBelow(copy).filter((path) => lstatSync(join(copy, path)).isSymbolicLink())
  const written = new Map([
    ...fresh.map(([path, content]) => [path, fingerprintOf(content)] as const),
    ...linksIntoStore.map((path) => [path, fingerprintLink(readlinkSync(join(copy, path)))] as const),
  ])
  const staged = join(dirname(link), `.${basename(link)}.tmp`)
  rmSync(staged, { recursive: true, force: true })
  cpSync(copy, staged, { recursive: true, verbatimSymlinks: true })
  writtenFiles(staged).write([...written])
  unlinkSync(link)
  renamePatiently(staged, link)
}

/**
 * Removes what 0.1.0 itself wrote into the config. An agent's own copies are now withheld without being
 * listed there, and Codex no longer needs the search mode.
 */
function withoutAutomaticEntries(home: Home, config: Config): ConfigEdit[] {
  return Object.entries(overlapsFile(home).readIfWhole() ?? {}).flatMap(([agent, { withheld }]) => {
    const { withoutPlugins, withoutServers, mode } = settingsOf(config, agent)
    const byUser = (listed: string[] | undefined, automatic: string[]): string[] | null | undefined => {
      const kept = listed?.filter((id) => !automatic.includes(id))
      return kept?.length === listed?.length ? undefined : kept?.length ? kept : null
    }
    return settingsEdits(agent, {
      withoutPlugins: byUser(withoutPlugins, withheld.plugins),
      withoutServers: byUser(withoutServers, withheld.servers),
      mode: agent === 'codex' && mode === 'search' && !config.tools?.mode ? null : undefined,
    })
  })
}
