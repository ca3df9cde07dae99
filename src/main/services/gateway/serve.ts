import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { awaitsUpgrade, followUnannounced, hasLinkedEdits, readLedgerIfWhole } from '../../delivery'
import { assertFolder, chooseWorkspace, orReport, report, serveOnStdio, type Audience } from '../../gateway'
import { noteProject, projectRootOf } from '../../settings'
import { readConfig, renewStore, type Home } from '../../store'
import { catchUp } from '../follow-changes'

/** The agent's first requests go first. */
const CATCH_UP_DELAY_MS = 1000

export async function serveGateway(
  home: Home,
  audience: Audience,
  interrupted: Promise<unknown>,
): Promise<void> {
  assertFolder(audience.workspace)
  await orReport(() => renewStore(home))
  if (awaitsUpgrade(home)) await catchUpAloud(home)
  if (!audience.agent) return serveOnStdio(home, audience, interrupted)

  const atStart = readLedgerIfWhole(home)
  // Some agents read their plugins only once their servers have answered.
  if (hasLinkedEdits(atStart)) await catchUpAloud(home)
  followUnannounced(home, () => catchUpAloud(home))
  const serving = serveOnStdio(home, { ...audience, atStart }, interrupted)
  await orReport(() => noteWorkspace(home, audience))
  // A change made by hand, or in the agent itself, ran no command of ours.
  await Promise.race([serving, interrupted, sleep(CATCH_UP_DELAY_MS, undefined, { ref: false })])
  await catchUpAloud(home)
  return serving
}

function noteWorkspace(home: Home, { workspace }: Audience): Promise<void> {
  const folder = chooseWorkspace(workspace, process.env.CLAUDE_PROJECT_DIR, '.')
  if (folder && existsSync(home.dir)) noteProject(home, projectRootOf(readConfig(home), folder))
  return Promise.resolve()
}

async function catchUpAloud(home: Home): Promise<void> {
  for (const { message } of (await catchUp(home)).diagnostics) report(message)
}
