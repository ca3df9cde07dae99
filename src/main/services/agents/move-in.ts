// Switches off an agent's own copies of what Plugboard has, until the agent is disconnected.
import { existsSync } from 'node:fs'
import type { Change } from '../../../shared/views/agents'
import type { MoveInItem, MoveInPreview } from '../../../shared/views/move-in'
import {
  findAgent,
  OUR_NAME,
  readInventory,
  samePluginAs,
  settingsOf,
  thisMachine,
  type Agent,
  type Inventory,
  type Setting,
} from '../../agents'
import { own, PlugboardError, portablePath } from '../../base'
import {
  agentOf,
  connectionOf,
  keyName,
  ownCopiesOf,
  readLedger,
  registrationOf,
  type Connection,
  type Ledger,
  type OwnCopies,
  type TakenOver,
} from '../../delivery'
import { readSetup, type Setup } from '../../settings'
import type { Home } from '../../store'
import { checkReadiness } from '../readiness'
import { actsUnasked, pluginDifferences } from './import-differences'
import { carryDenials, describeRule, readRules, type RulesOn } from './import-rules'
import { reconcileAgents } from './refresh'

export interface MoveInOptions {
  /** Ids; without it, all that can move. */
  only?: string[]
  /** Also moves what would lose its hooks, or does not work in Plugboard yet. */
  force?: boolean
}

interface Move {
  item: MoveInItem
  switches: Setting[]
}

interface Situation {
  agent: Agent
  setup: Setup
  ledger: Ledger
  theirs: Inventory
  rulesOn: RulesOn
  copies: OwnCopies
}

/** Changes nothing. */
export async function previewMoveIn(
  home: Home,
  id: string,
  options: MoveInOptions = {},
): Promise<MoveInPreview> {
  const situation = situationOf(home, id)
  return preview(situation, await planMoves(situation, options))
}

export async function moveIn(home: Home, id: string, options: MoveInOptions = {}): Promise<MoveInPreview> {
  const situation = situationOf(home, id)
  const { agent, theirs, rulesOn } = situation
  const moves = await planMoves(situation, options)
  const result = preview(situation, moves)
  const moving = new Set(moves.flatMap(({ item }) => (item.stays ? [] : item.id)))
  if (moving.size === 0) return result

  await carryDenials(home, theirs, rulesOn, ({ owner }) => moving.has(owner))
  const afresh = (ledger: Ledger): string[] => [requireConnection(ledger, agent).id]
  await reconcileAgents(home, { change: (ledger) => takeOver(ledger, situation, moves), afresh })
  // A second run, since the planner hands our copies over only once the agent's own are switched off.
  const { ledger } = await reconcileAgents(home)

  const left = ownCopiesOf(readSetup(home), agent, own(ledger.twins, agent.id))
  const fault = ledger.faults.find(({ recipient }) => afresh(ledger).includes(recipient))
  const stays = fault?.message ?? `${agent.name} has it on by a setting that Plugboard does not change.`
  const isLeft = ({ kind, id }: MoveInItem): boolean => left[`${kind}s`].get(id) === true
  return {
    ...result,
    items: result.items.map((item) => (!item.stays && isLeft(item) ? { ...item, stays } : item)),
  }
}

function situationOf(home: Home, id: string): Situation {
  const ledger = readLedger(home)
  const agent = agentOf(requireConnection(ledger, findAgent(thisMachine(), id)))!
  const theirs = readInventory(agent)
  const [fault] = theirs.diagnostics
  if (fault) throw new PlugboardError('invalid-agent-config', fault.message, { hint: fault.hint })
  if (registrationOf(home, ledger, agent).holder !== 'us' || theirs.blocksServer?.(OUR_NAME))
    throw new PlugboardError(
      'switched-off',
      `${agent.name} does not start Plugboard's gateway, so it would be left with nothing.`,
      {
        hint: `Connect it again, and see that its settings allow the server "${OUR_NAME}".`,
      },
    )
  const setup = readSetup(home)
  return {
    agent,
    setup,
    ledger,
    theirs,
    rulesOn: readRules(agent),
    copies: ownCopiesOf(setup, agent, own(ledger.twins, agent.id)),
  }
}

function requireConnection(ledger: Ledger, agent: Agent): Connection {
  const connection = connectionOf(ledger, agent)
  if (connection) return connection
  throw new PlugboardError('not-found', `${agent.name} is not connected, so it would be left with nothing.`, {
    hint: `Run \`plugboard agents connect ${agent.id}\` first.`,
  })
}

function preview({ agent }: Situation, moves: Move[]): MoveInPreview {
  const items = moves.map(({ item }) => item)
  const files = moves.flatMap(({ item, switches }) => (item.stays ? [] : switches))
  const changes = [...new Set(files.map(({ file }) => file))].map((path): Change => ({
    action: existsSync(path) ? 'edit-file' : 'create-file',
    path,
    keys: files.filter(({ file }) => file === path).map(keyName),
  }))
  return { agent: agent.id, name: agent.name, items, changes }
}

function takeOver(ledger: Ledger, { agent, copies }: Situation, moves: Move[]): void {
  const connection = requireConnection(ledger, agent)
  const added = moves.flatMap(({ item: { kind, id, stays }, switches }) =>
    stays
      ? []
      : switches.map((setting): TakenOver => ({
          ...setting,
          file: portablePath(setting.file),
          by: { kind, id },
        })),
  )
  // What the user has switched on again in the agent is left on, unless it moves now.
  const kept = (connection.takenOver ?? []).filter(({ by }) => copies[`${by.kind}s`].get(by.id) !== true)
  connection.takenOver = [...kept, ...added]
}

async function planMoves(situation: Situation, { only, force = false }: MoveInOptions): Promise<Move[]> {
  const moves = [...(await pluginMoves(situation, force)), ...(await serverMoves(situation, force))]
  const unknown = only?.find((id) => !moves.some(({ item }) => item.id === id))
  if (unknown === undefined) return moves.filter(({ item }) => only?.includes(item.id) ?? true)
  throw new PlugboardError('not-found', `${situation.agent.name} has no copy of "${unknown}" switched on.`)
}

async function pluginMoves(
  { agent, setup, ledger, theirs, rulesOn }: Situation,
  force: boolean,
): Promise<Move[]> {
  const isHandedPlugins = requireConnection(ledger, agent).route === 'plugins'
  const moves: Move[] = []
  for (const plugin of setup.plugins) {
    const { id, summary, automation } = plugin
    const copies = theirs.plugins.filter((copy) => copy.enabled && samePluginAs(copy)(plugin.record))
    if (copies.length === 0) continue
    const switches = copies.flatMap(({ switchOff }) => switchOff ?? [])
    const hasAgentParts = summary.automation.length > 0 || summary.counts.some(({ kind }) => kind === 'agent')
    const obstacle =
      (switches.length < copies.length &&
        `Its switch is out of Plugboard's reach. Switch it off in ${agent.name}.`) ||
      (!plugin.enabledEverywhere && 'It is switched off in Plugboard.') ||
      (settingsOf(setup.config, agent.id).withoutPlugins?.some((other) => other.toLowerCase() === id) &&
        `You have withheld it from ${agent.name}.`) ||
      undefined
    const waitsForAutomation = automation !== 'on' && actsUnasked(summary)
    const loss =
      (!isHandedPlugins &&
        hasAgentParts &&
        `${agent.name} would get no hooks or subagents as it is connected now.`) ||
      (await unreadiness(
        setup,
        [...setup.mcpServers, ...setup.lspServers].filter(
          ({ owners, enabled }) => enabled && owners.includes(id),
        ),
      )) ||
      (waitsForAutomation
        ? 'Its hooks and standing rules would stop, since its automation is off.'
        : undefined)
    const differences = pluginDifferences(agent, rulesOn, copies[0]!, summary, automation === 'on')
    const item = itemOf({ kind: 'plugin', id, differences }, obstacle, loss, force)
    moves.push({
      switches,
      item: { ...item, waitsForAutomation: (!obstacle && waitsForAutomation) || undefined },
    })
  }
  return moves
}

async function serverMoves(
  { agent, setup, rulesOn, copies: { servers, twins } }: Situation,
  force: boolean,
): Promise<Move[]> {
  const { configFile: file, syntax, serversAt } = agent
  const moves: Move[] = []
  for (const server of setup.mcpServers.filter(({ id }) => servers.get(id) === true)) {
    const { id } = server
    const name = twins[id]!
    const obstacle =
      (!server.enabled && 'It is switched off in Plugboard.') ||
      (settingsOf(setup.config, agent.id).withoutServers?.includes(id) &&
        `You have withheld it from ${agent.name}.`) ||
      undefined
    const differences = rulesOn(name).map((rule) => describeRule(agent, rule))
    const switches = [agent.serverSwitch?.(agent, name) ?? { file, syntax, path: [...serversAt, name] }]
    moves.push({
      switches,
      item: itemOf({ kind: 'server', id, differences }, obstacle, await unreadiness(setup, [server]), force),
    })
  }
  return moves
}

/** An obstacle always keeps the agent's copy on. A loss does unless the user accepts it. */
function itemOf(
  item: MoveInItem,
  obstacle: string | undefined,
  loss: string | undefined,
  force: boolean,
): MoveInItem {
  if (obstacle) return { ...item, stays: obstacle, differences: [] }
  if (!loss) return item
  return force
    ? { ...item, differences: [loss, ...item.differences] }
    : { ...item, stays: loss, mayForce: true }
}

/** The agent keeps what works until Plugboard's copy does. */
async function unreadiness(
  { home }: Setup,
  servers: Parameters<typeof checkReadiness>[1],
): Promise<string | undefined> {
  const readiness = await checkReadiness(home, servers)
  const index = readiness.findIndex(({ status }) => status !== 'works')
  return index < 0
    ? undefined
    : `${servers[index]!.spec.name} does not work in Plugboard yet. ${readiness[index]!.reason}`
}
