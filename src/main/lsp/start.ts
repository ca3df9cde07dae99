import { resolve } from 'node:path'
import { Log } from '../activity'
import { describeError } from '../base'
import type { LspServer } from '../bundles'
import { prepareProgram } from '../launch'
import { ServerMemory } from '../mcp'
import { startChild } from '../processes'
import type { Effective } from '../settings'
import type { Home } from '../store'
import { LspSession } from './session'
import { withTypeScriptDefaults } from './typescript-options'

/** Starts a language server and shakes hands. How that went is remembered for its badge. */
export async function startSession(
  server: Effective<LspServer>,
  context: { home: Home; workspace: string },
  signal: AbortSignal,
): Promise<LspSession> {
  const { home, workspace } = context
  const launch = await prepareProgram(server, context)
  const root = resolve(workspace, launch.fill(server.spec.workspaceFolder ?? '.'))
  const options = withTypeScriptDefaults(server.spec, launch, root)
  const log = new Log(home, server.id, launch.secrets)
  const memory = new ServerMemory(home, server)
  const child = await startChild(launch, log)
  try {
    const session = new LspSession(server, root, child, log)
    await session.initialize(options, signal)
    memory.saveHealth({})
    return session
  } catch (error) {
    if (!signal.aborted) memory.saveHealth({ failure: describeError(error) })
    await child.stop()
    throw error
  }
}
