import { listTools, type Playground } from '../../services'
import { onQuit, type Handlers } from './context'

let playground: Promise<Playground> | undefined

async function endPlayground(): Promise<void> {
  await (await playground)?.close()
}

onQuit(endPlayground)

const budgets = () => import('../../services/context')
const serverEdits = () => import('../../services/mcp/edit')
const serverChanges = () => import('../../services/mcp/change')

export const handlers: Handlers<'tools'> = {
  'tools.count': ({ project }, { home }) =>
    listTools(home, { workspace: project })
      .sources.flatMap(({ tools }) => tools)
      .filter(({ enabled }) => enabled).length,
  'tools.list': ({ agent, project }, { home }) => ({
    sources: listTools(home, { agent, workspace: project }).sources.map((source) => ({
      ...source,
      tools: source.tools.map(({ description, inputSchema, outputSchema, ...summary }) => summary),
    })),
  }),
  'tools.describe': ({ name, project }, { home }) =>
    listTools(home, { workspace: project })
      .sources.flatMap(({ tools }) => tools)
      .find((tool) => tool.name === name),
  'tools.setEnabled': async ({ name, enabled, agent, project }, { home }) =>
    (await import('../../services/tools/switches')).setToolEnabled(home, name, enabled, agent, project),
  'tools.costs': async ({ agents, project }, { home }) => {
    const { contextCosts } = await import('../../services/tools/costs')
    return contextCosts(home, agents, project)
  },
  'tools.setBudget': async ({ tokens, agent }, { home }) => (await budgets()).setBudget(home, tokens, agent),
  'tools.setPinned': async ({ id, pinned }, { home }) =>
    void (await (await budgets()).setListedFirst(home, [id], pinned)),
  'tools.call': async (request, { home, task }) => {
    playground ??= import('../../services/tools/call').then(({ openPlayground }) => openPlayground(home))
    return (await playground).call(request, task)
  },
  'tools.endPlayground': endPlayground,
  'tools.skills': async ({ project }, { home }) =>
    (await import('../../services/skills'))
      .listSkills(home, undefined, project)
      .sort((a, b) => a.name.localeCompare(b.name)),
  'tools.servers': async ({ project }, { home }) =>
    (await (await import('../../services/mcp/list')).listServers(home, project)).servers,
  'tools.addServers': async (pasted, { home }) =>
    (await import('../../services/mcp/add-pasted')).addPastedServers(home, pasted),
  'tools.serverEntry': async ({ name }, { home }) => (await serverChanges()).showServerEntry(home, name),
  'tools.changeServer': async ({ name, json }, { home }) =>
    (await serverChanges()).changeServer(home, name, json),
  'tools.setServerEnabled': async ({ name, enabled }, { home }) =>
    (await serverEdits()).setServer(home, name, { enabled }).then(endPlayground),
  'tools.removeServer': async ({ name }, { home }) =>
    (await serverEdits()).unsetServer(home, name).then(endPlayground),
}
