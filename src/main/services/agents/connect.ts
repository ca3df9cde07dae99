import type { ConnectOptions, ConnectPreview, ConnectResult } from '../../../shared/views/agents'
import type { EditedDocument } from '../../agents/config/document'
import { addEntry } from '../../agents/connection'
import { readInventory } from '../../agents/import/inventory'
import { overlapOf, readOurs, type Ours } from '../../agents/import/overlap'
import { defaultsOf, findAgent, type Agent } from '../../agents/registry'
import { thisMachine } from '../../agents/machine'
import { planEntry, readRegistration, type Registration } from '../../agents/registration'
import { settingsEdits, settingsOf } from '../../agents/settings'
import { readsLinkedSkills } from '../../agents/skill-folders'
import { relink } from '../../agents/skills/relink'
import { editConfig } from '../../store/edit-config'
import type { Home } from '../../store/home'
import { viewSkillFolder } from './skill-folders'
import { withholdOverlaps } from './withhold'

/** Changes nothing. Throws where connecting would. */
export async function previewConnect(
  home: Home,
  id: string,
  options: ConnectOptions = {},
): Promise<ConnectPreview> {
  const agent = findAgent(thisMachine(), id)
  const registration = await readRegistration(home, agent)
  const edited = planEntry(home, agent, registration, options.replace)
  return describe(home, readOurs(home), agent, registration, edited, options)
}

export async function connectAgent(
  home: Home,
  id: string,
  options: ConnectOptions = {},
): Promise<ConnectResult> {
  const agent = findAgent(thisMachine(), id)
  // Read first: a damaged file of ours must stop this before the agent's is touched.
  const ours = readOurs(home)
  const { registration, edited, backup } = await addEntry(home, agent, options.replace)
  const done = await describe(home, ours, agent, registration, edited, options)
  await editConfig(home, () => settingsEdits(agent.id, done.defaults))
  await withholdOverlaps(home, [agent.id])
  const folder = done.skillFolder?.id
  await relink(home, folder && { [folder]: 'automatic' })
  return { ...done, skillFolder: folder && viewSkillFolder(home, folder), backup }
}

async function describe(
  home: Home,
  ours: Ours,
  agent: Agent,
  { document, holder }: Registration,
  edited: EditedDocument | undefined,
  { skills = true }: ConnectOptions,
): Promise<ConnectPreview> {
  const { config } = ours
  const action = document.text === undefined ? 'create' : holder === 'other' ? 'replace' : 'add'
  const chosen = settingsOf(config, agent.id)
  const { maxToolNameLength, mode } = defaultsOf(agent)
  const folder = skills && !readsLinkedSkills(home, agent.id) ? agent.skillFolders[0] : undefined
  return {
    agent: agent.id,
    name: agent.name,
    file: agent.configFile,
    edit: edited && { action, ...edited.added },
    skillFolder: folder && viewSkillFolder(home, folder),
    defaults: {
      maxToolNameLength: chosen.maxToolNameLength ? undefined : maxToolNameLength,
      mode: (chosen.mode ?? config.tools?.mode) ? undefined : mode,
    },
    withheld: overlapOf(ours, await readInventory(agent, document)),
  }
}
