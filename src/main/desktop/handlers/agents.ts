import { listAgents, setSkillFolderLinked } from '../../services'
import type { Handlers } from './context'

const connecting = () => import('../../services/agents/connect')
const moving = () => import('../../services/agents/move-in')
const offers = () => import('../../services/agents/import-offer')

export const handlers: Handlers<'agents'> = {
  'agents.list': (_, { home }) => listAgents(home),
  'agents.previewConnect': async ({ id, ...options }, { home }) =>
    (await connecting()).previewConnect(home, id, options),
  'agents.connect': async ({ id, ...options }, { home }) =>
    (await connecting()).connectAgent(home, id, options),
  'agents.disconnectAll': async (_, { home }) =>
    (await import('../../services/agents/disconnect')).disconnectAll(home),
  'agents.refresh': async (_, { home }) =>
    (await import('../../services/agents/refresh')).refreshAgents(home),
  'agents.disconnect': async ({ id }, { home }) =>
    (await import('../../services/agents/disconnect')).disconnectAgent(home, id),
  'agents.change': async ({ id, change }, { home }) =>
    (await import('../../services/agents/settings')).setAgentSettings(home, id, change),
  'agents.linkSkillFolder': async ({ id, on }, { home }) => void (await setSkillFolderLinked(home, id, on)),
  'agents.snippet': async ({ name }, { home }) =>
    (await import('../../services/agents/snippet')).agentSnippet(home, name),
  'agents.prepareSnippet': async (_, { home }) =>
    (await import('../../services/agents/snippet')).prepareSnippet(home),
  'agents.findImports': async (_, { home }) => (await offers()).findImports(home),
  'agents.offerImport': async ({ id }, { home }) => (await offers()).offerImport(home, id),
  'agents.previewMoveIn': async ({ id, ...options }, { home }) =>
    (await moving()).previewMoveIn(home, id, options),
  'agents.moveIn': async ({ id, ...options }, { home }) => (await moving()).moveIn(home, id, options),
  'agents.exportTeam': async ({ file, project }, { home }) =>
    (await import('../../services/team/export')).exportSetup(home, file, project),
  'agents.checkTeam': async (request, { home }) =>
    (await import('../../services/team/check')).checkSync(home, request),
}
