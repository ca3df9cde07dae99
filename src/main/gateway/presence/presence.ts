import { basename } from 'node:path'
import type { GatewayView, LastCall } from '../../../shared/views/gateway'
import { fileNameOf, throttled } from '../../base'
import { openScratch, watchFolders, type Home, type StoredFile } from '../../store'
import { orReport } from '../report'
import { inboxesFolder, lastCallFile, namesEndingIn, orderFile, statusFile, type Order } from './files'

const STATUS_DELAY_MS = 20
const LAST_CALL_DELAY_MS = 500

interface Presence {
  statusChanged(): void
  called(agent: string, tool: string): void
  close(): void
}

/** Shows a gateway to the app and the CLI, and takes their orders. Deleting an order says that it is done. */
export function announce(
  home: Home,
  status: () => Omit<GatewayView, 'id'>,
  obey: (order: Order) => Promise<void>,
): Presence {
  const { folder, dispose } = openScratch(inboxesFolder(home))
  const id = basename(folder)
  const taken = new Set<string>()
  let lastCall: Omit<LastCall, 'at'> | undefined
  let calledAt = 0
  let isOpen = true

  const write = <Data>(file: StoredFile<Data>, data: Data): void => {
    if (isOpen) void orReport(() => file.write(data))
  }
  const writeStatus = (): void => write(statusFile(home, id), { id, ...status() })
  const writeLastCall = (): void => {
    if (lastCall)
      write(lastCallFile(home, fileNameOf(lastCall.agent)), {
        ...lastCall,
        at: new Date(calledAt).toISOString(),
      })
    lastCall = undefined
  }
  const carryOut = async (name: string): Promise<void> => {
    taken.add(name)
    const file = orderFile(home, id, name)
    const order = file.readIfWhole()
    if (order) await orReport(() => obey(order))
    writeStatus()
    file.remove()
    taken.delete(name)
  }
  const stopWatching = watchFolders([folder], () => {
    for (const name of namesEndingIn(folder, '.json'))
      if (!taken.has(name)) void orReport(() => carryOut(name))
  })
  const writeLastCallSoon = throttled(LAST_CALL_DELAY_MS, writeLastCall)

  writeStatus()
  return {
    statusChanged: throttled(STATUS_DELAY_MS, writeStatus),
    called(agent, tool) {
      lastCall = { agent, tool }
      calledAt = Date.now()
      writeLastCallSoon()
    },
    close() {
      writeLastCall()
      isOpen = false
      stopWatching()
      dispose()
      statusFile(home, id).remove()
    },
  }
}
