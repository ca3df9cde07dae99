import { existsSync } from 'node:fs'
import { SKILL_FOLDER_IDS, type AgentsView, type AgentView } from '../../../shared/views/agents'
import { readInventory } from '../../agents/import/inventory'
import { overlapOf, readOurs, type Ours } from '../../agents/import/overlap'
import { isFound, knownAgents, quirksOf, type Agent } from '../../agents/registry'
import { launcherFile, writeLauncher } from '../../agents/launcher'
import { thisMachine } from '../../agents/machine'
import { nameTaken, readRegistration } from '../../agents/registration'
import { settingsOf } from '../../agents/settings'
import { describeError } from '../../base/errors'
import { attempt } from '../../base/outcome'
import { readLastCalls } from '../../gateway/presence/files'
import type { Home } from '../../store/home'
import { afterChange } from '../after-change'
import { viewSkillFolder } from './skill-folders'
import { notWithheld } from './withhold'

export async function listAgents(home: Home): Promise<AgentsView> {
  // The agents' files and the config also change by hand. A read-only state folder is still listed.
  await attempt(() => afterChange(home))
  const ours = readOurs(home)
  const lastCalls = new Map(readLastCalls(home).map(({ agent, at }) => [agent, at]))
  const views = await Promise.all(knownAgents(thisMachine()).map((agent) => viewAgent(home, ours, agent)))
  // An entry that outlived the state folder would otherwise be called connected, and start nothing.
  if (views.some(({ connected }) => connected) && !existsSync(launcherFile(home))) writeLauncher(home)
  return {
    agents: views.map((view) => ({ ...view, lastCallAt: lastCalls.get(view.id) })),
    skillFolders: SKILL_FOLDER_IDS.map((id) => viewSkillFolder(home, id)),
  }
}

async function viewAgent(home: Home, ours: Ours, agent: Agent): Promise<AgentView> {
  const { id, name, configFile, skillFolders } = agent
  const view: AgentView = {
    id,
    name,
    found: isFound(agent),
    connected: false,
    configFile,
    skillFolders,
    settings: settingsOf(ours.config, id),
    quirks: quirksOf(agent),
    twice: { plugins: [], servers: [] },
  }
  if (!view.found) return view
  try {
    const { document, holder } = await readRegistration(home, agent)
    if (holder === 'nobody') return view
    if (holder === 'other') return { ...view, problem: describeError(nameTaken(agent)) }
    const overlap = overlapOf(ours, await readInventory(agent, document))
    return { ...view, connected: true, twice: notWithheld(ours.config, id, overlap) }
  } catch (error) {
    return { ...view, problem: describeError(error) }
  }
}
