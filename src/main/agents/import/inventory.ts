import { toDiagnostic } from '../../base/errors'
import type { JsonObject } from '../../base/json'
import { readDocument, type Document } from '../config/document'
import type { Agent } from '../registry'
import { claudeCodeHoldings } from '../adapters/claude-code/holdings'
import { codexHoldings } from '../adapters/codex/holdings'
import { cursorHoldings } from '../adapters/cursor/holdings'
import type { Holdings, Inventory } from './model'
import { openClawHoldings } from '../adapters/openclaw/holdings'
import { serversOf } from './servers'

const HOLDINGS: Partial<Record<Agent['id'], (agent: Agent, config: JsonObject) => Holdings>> = {
  'claude-code': claudeCodeHoldings,
  codex: codexHoldings,
  cursor: cursorHoldings,
  openclaw: openClawHoldings,
}

/** Only reads. A file that cannot be read yields a diagnostic, and the rest is still listed. */
export async function readInventory(agent: Agent, document?: Document): Promise<Inventory> {
  const inventory: Inventory = { plugins: [], marketplaces: [], servers: {}, diagnostics: [] }
  let config: JsonObject = {}
  try {
    config = (document ?? (await readDocument(agent.configFile, agent.syntax))).value
    inventory.servers = serversOf(agent, config)
  } catch (error) {
    inventory.diagnostics.push(toDiagnostic(error, agent.configFile))
  }
  try {
    Object.assign(inventory, HOLDINGS[agent.id]?.(agent, config))
  } catch (error) {
    inventory.diagnostics.push(toDiagnostic(error))
  }
  return inventory
}
