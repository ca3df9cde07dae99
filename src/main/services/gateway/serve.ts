import { serveOnStdio } from '../../gateway/protocol/stdio'
import { orReport } from '../../gateway/report'
import type { Audience } from '../../gateway/scope'
import { assertFolder } from '../../gateway/workspace'
import type { Home } from '../../store/home'
import { renewStore } from '../../store/records'
import { afterChange } from '../after-change'

const CATCH_UP_DELAY_MS = 1000

export async function serveGateway(
  home: Home,
  audience: Audience,
  interrupted: Promise<unknown>,
): Promise<void> {
  assertFolder(audience.workspace)
  await orReport(() => renewStore(home))
  // A change made by hand, or in the agent itself, ran no command of ours.
  if (audience.agent) setTimeout(() => void orReport(() => afterChange(home)), CATCH_UP_DELAY_MS).unref()
  return serveOnStdio(home, audience, interrupted)
}
