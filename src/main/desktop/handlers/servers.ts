import { chooseLanguageServer, listServers, listTools, readLogs } from '../../services'
import type { Handlers } from './context'

// These load the MCP client.
const probe = () => import('../../services/mcp/probe')
const account = () => import('../../services/mcp/sign-in')

export const handlers: Handlers<'servers'> = {
  async 'servers.ofPlugin'({ id, project }, { home }) {
    const { servers } = await listServers(home, project)
    const { sources } = listTools(home, { workspace: project })
    return servers
      .filter(({ owners }) => owners.includes(id))
      .map((server) => ({ ...server, tools: sources.find((source) => source.id === server.id)?.tools }))
  },
  'servers.probe': async ({ ids }, { home, task }) => (await probe()).probeServers(home, ids, task),
  'servers.signIn': async ({ id }, { home, task, openUrl }) =>
    (await (await account()).signIn(home, id, openUrl, task)).storageNote,
  'servers.signOut': async ({ id }, { home }) => void (await (await account()).signOut(home, id)),
  'servers.logs': ({ ids }, { home }) =>
    ids
      .flatMap((id) => readLogs(home, id).map((line) => ({ ...line, id })))
      .sort((a, b) => a.at.localeCompare(b.at)),
  async 'servers.chooseForLanguage'({ id, extensions }, { home }) {
    for (const extension of extensions) await chooseLanguageServer(home, extension, id)
  },
}
