import type { LspServer, RemoteServer, StdioServer } from '../bundles'
import type { Effective } from '../settings'
import { SetupNeeded } from './errors'
import type { LaunchContext } from './look-up'
import { resolveProgram, type ProgramLaunch } from './program'
import { resolveRemote, type RemoteLaunch } from './remote'

// Placeholders are filled here, at launch, and nowhere else. What is missing is thrown as `SetupNeeded`.

export async function prepareProgram(
  server: Effective<StdioServer | LspServer>,
  context: LaunchContext,
): Promise<ProgramLaunch> {
  requireApproval(server)
  return resolveProgram(server, context)
}

export async function prepareRemote(
  server: Effective<RemoteServer>,
  context: LaunchContext,
): Promise<RemoteLaunch> {
  requireApproval(server)
  return resolveRemote(server, context)
}

function requireApproval({ approved, plugin }: Effective<unknown>): void {
  if (approved) return
  const hint = plugin && `Run \`plugboard plugins approve ${plugin.id}\`.`
  throw new SetupNeeded({ action: 'approve' }, 'It waits for your approval.', hint)
}
