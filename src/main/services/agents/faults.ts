import type { Diagnostic } from '../../../shared/components'
import { localPath } from '../../base/paths'
import { agentOf } from '../../delivery/connections'
import type { Fault, Ledger } from '../../delivery/ledger'

export function viewFault(
  { connections }: Ledger,
  { recipient, plugin, path, code, message, hint }: Fault,
): Diagnostic {
  const connection = connections.find(({ id }) => id === recipient)
  const name = connection
    ? agentOf(connection)?.name
    : recipient.startsWith('skills:')
      ? 'A skills folder'
      : recipient
  const what = plugin ? `did not get ${plugin} as planned` : 'could not be brought up to date'
  return {
    severity: 'error',
    code,
    message: `${name} ${what}. ${message}`,
    hint,
    path: path && localPath(path),
  }
}
