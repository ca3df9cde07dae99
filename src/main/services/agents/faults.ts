import type { Diagnostic } from '../../../shared/components'
import { OUR_NAME, readInventory, type Agent } from '../../agents'
import { localPath } from '../../base'
import { agentOf, type Fault, type Ledger } from '../../delivery'

export function recipientName({ connections }: Ledger, recipient: string): string {
  const connection = connections.find(({ id }) => id === recipient)
  if (connection) return agentOf(connection)?.name ?? recipient
  return recipient.startsWith('skills:') ? 'A skills folder' : recipient
}

export function viewFault(
  ledger: Ledger,
  { recipient, plugin, path, code, message, hint }: Fault,
): Diagnostic {
  const what = plugin ? `did not get ${plugin} as planned` : 'could not be brought up to date'
  return {
    severity: 'error',
    code,
    message: `${recipientName(ledger, recipient)} ${what}. ${message}`,
    hint,
    path: path && localPath(path),
  }
}

/** Some agents start only the servers on a list of the user's, which is not ours to add to. */
export function gatewayBlocked(agent: Agent): Diagnostic[] {
  if (!readInventory(agent).blocksServer?.(OUR_NAME)) return []
  const message = `${agent.name}'s own settings keep it from starting the server "${OUR_NAME}", so it gets no tools.`
  return [
    {
      severity: 'warning',
      code: 'gateway-blocked',
      message,
      hint: 'Allow that server there.',
      path: agent.configFile,
    },
  ]
}
