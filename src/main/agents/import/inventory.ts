import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { own, toDiagnostic, type JsonObject } from '../../base'
import { OUR_NAME, type Agent } from '../adapter'
import { readDocument } from '../config/document'
import { WRITTEN_FILES } from '../plugin-format'
import type { Inventory, TheirPlugin } from './model'
import { serversOf } from './servers'

/** Only reads. A file that cannot be read yields a diagnostic, and the rest is still listed. */
export function readInventory(agent: Agent): Inventory {
  const inventory: Inventory = {
    plugins: [],
    marketplaces: [],
    servers: {},
    serverProjects: {},
    serverNames: {},
    diagnostics: [],
  }
  let config: JsonObject = {}
  try {
    config = readDocument(agent.configFile, agent.syntax).value
    Object.assign(inventory, serversOf(agent, config))
  } catch (error) {
    inventory.diagnostics.push(toDiagnostic(error, agent.configFile))
  }
  try {
    Object.assign(inventory, agent.holdings?.(agent, config))
  } catch (error) {
    inventory.diagnostics.push(toDiagnostic(error))
  }
  for (const [name, entry] of Object.entries(inventory.servers))
    if (inventory.blocksServer?.(own(inventory.serverNames, name) ?? name, undefined, entry))
      entry.enabled = false
  inventory.plugins = inventory.plugins.filter((plugin) => !isHandedOver(plugin))
  inventory.marketplaces = inventory.marketplaces.filter(({ name }) => name !== OUR_NAME)
  return inventory
}

function isHandedOver({ marketplace, folder }: TheirPlugin): boolean {
  return marketplace === OUR_NAME || (folder !== undefined && existsSync(join(folder, WRITTEN_FILES)))
}
