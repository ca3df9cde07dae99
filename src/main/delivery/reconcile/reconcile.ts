// The reconciler: makes the disk match the plan, and the ledger match the disk.
import { join } from 'node:path'
import { isFound, writeLauncher, type Setting } from '../../agents'
import { describeError } from '../../base'
import { withFileLock, type Home } from '../../store'
import { agentOf, skillFoldersOn } from '../connections'
import { folderRecipient, type Connection, type Ledger } from '../ledger'
import { circumstancesOf } from '../plan/circumstances'
import { planFor } from '../plan/plan'
import { readLedger } from '../read-ledger'
import { finishUpgrade } from '../upgrade/finish'
import { agentDelivery } from './agent-delivery'
import type { Delivery, Inputs } from './delivery'
import { folderDelivery } from './folder-delivery'
import { Run } from './run'
import { syncFiles } from './sync-files'
import type { SettingsOutcome } from './sync-settings'

export interface Wishes {
  /** Changes who is connected, and how. It runs under the lock, and nothing is written if it throws. */
  change?: (ledger: Ledger) => void
  /** The recipients to write again in full, which also puts back what the user or the agent has changed. */
  afresh?: (ledger: Ledger) => string[]
  /** Looks for every file that was written, and not only for each folder. */
  checksFiles?: boolean
}

export interface Reconciled {
  ledger: Ledger
  /** The user's changes that this run had to set aside. */
  setAside: Ledger['setAside']
  newFaults: Ledger['faults']
  /** What became of each settings file that was due for an edit, by path. */
  files: Map<string, SettingsOutcome>
}

type Recipient = [id: string, deliveryFor: (inputs: Inputs) => Delivery]

/** Skills folders come first, since agents' plans depend on them. */
export const recipientsOf = (ledger: Ledger): Recipient[] => [
  ...folderRecipients(ledger),
  ...agentRecipients(ledger),
]

function folderRecipients(ledger: Ledger): Recipient[] {
  return skillFoldersOn(ledger).map((folder) => [
    folderRecipient(folder.id),
    ({ setup }) => folderDelivery(setup, ledger, folder),
  ])
}

function agentRecipients(ledger: Ledger): Recipient[] {
  const forAgent = (connection: Connection, inputs: Inputs): Delivery => {
    const { setup } = inputs
    const circumstances = circumstancesOf(setup, ledger, connection)
    if (circumstances.ownCopies.isWhole) ledger.twins[connection.agent] = circumstances.ownCopies.twins
    return agentDelivery(inputs, ledger, planFor(setup, circumstances))
  }
  return ledger.connections.map((connection) => [connection.id, (inputs) => forAgent(connection, inputs)])
}

export const withAgentsLock = <T>(home: Home, work: () => T | Promise<T>): Promise<T> =>
  withFileLock(join(home.dir, 'agents.lock'), work)

/** One recipient's fault holds up no other, and a broken config does not stop a disconnect. */
export function reconcile(
  home: Home,
  readInputs: () => Promise<Inputs>,
  wishes: Wishes = {},
): Promise<Reconciled> {
  return withAgentsLock(home, async () => {
    await finishUpgrade(home)
    const ledger = readLedger(home)
    const { connections, faults } = ledger
    wishes.change?.(ledger)
    const run = new Run(home, ledger, wishes.afresh?.(ledger) ?? [], wishes.checksFiles)
    ledger.faults = []
    if (ledger.connections.length > 0) writeLauncher(home)

    const [folders, agents] = [folderRecipients(ledger), agentRecipients(ledger)]
    const recipients = new Map([...folders, ...agents])
    const settings = new Map<string, Setting[] | 'unchanged'>()
    let inputs: Promise<Inputs> | undefined
    const serve = async ([id, deliveryFor]: Recipient): Promise<void> => {
      settings.set(id, 'unchanged')
      if (isUninstalled(ledger, id) && !run.afresh.includes(id)) return
      try {
        settings.set(id, await run.carryOut(deliveryFor(await (inputs ??= readInputs()))))
      } catch (error) {
        ledger.faults.push({ recipient: id, ...describeError(error), isStale: true })
      }
    }
    try {
      for (const id of Object.keys(ledger.parcels)) {
        if (!recipients.has(id)) await run.deliver(id, new Map(), connections)
      }
      for (const recipient of folders) await serve(recipient)
      // No agent depends on another, so the next is generated while the last one's folders are written.
      await Promise.all(agents.map(serve))
      const files = syncFiles(home, ledger, run.madeFolders, settings, run.afresh)
      const known = new Set(faults.map((fault) => JSON.stringify(fault)))
      return {
        ledger,
        files,
        setAside: run.setAside,
        newFaults: ledger.faults.filter((fault) => !known.has(JSON.stringify(fault))),
      }
    } finally {
      run.close()
    }
  })
}

/**
 * Whether the user has deleted a connected agent's files. We do not create them again unless asked to
 * connect.
 */
export function isUninstalled({ connections, files }: Ledger, recipient: string): boolean {
  const connection = connections.find(({ id }) => id === recipient)
  const agent = connection && files[connection.configFile] && agentOf(connection)
  return !!agent && !isFound(agent)
}
