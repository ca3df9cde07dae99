import { stringify } from 'smol-toml'
import type { Snippet } from '../../../shared/views/agents'
import { gatewayCommand, gatewayEntry, knownAgents, OUR_NAME, thisMachine, writeLauncher } from '../../agents'
import { PlugboardError } from '../../base'
import type { Home } from '../../store'

/** What to paste into a client's settings; it works once `prepareSnippet` has run. `agentId` is the name that its own policy goes by. */
export function agentSnippet(home: Home, agentId = 'other'): Snippet {
  if (!/^[a-z0-9][\w-]{0,63}$/i.test(agentId)) {
    throw new PlugboardError('usage', `"${agentId}" cannot name an agent.`, {
      hint: 'Use letters, digits, hyphens and underscores.',
    })
  }
  const agent = knownAgents(thisMachine()).find(({ id }) => id === agentId.toLowerCase())
  const command = gatewayCommand(home, agent?.id ?? agentId)
  const servers = { [OUR_NAME]: gatewayEntry(home, agent?.id ?? agentId, agent) }
  const serversAt = agent && agent.syntax !== 'toml' ? agent.serversAt : ['mcpServers']
  return {
    ...command,
    json: JSON.stringify(
      serversAt.reduceRight<object>((inner, key) => ({ [key]: inner }), servers),
      null,
      2,
    ),
    toml: stringify({ mcp_servers: servers }).trim(),
  }
}

/** Writes the launcher that a snippet starts. */
export function prepareSnippet(home: Home): void {
  writeLauncher(home)
}
