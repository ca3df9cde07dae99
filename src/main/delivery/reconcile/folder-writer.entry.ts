// The thread of `FolderWriter`.
import { parentPort } from 'node:worker_threads'
import { describeError } from '../../base'
import type { Order, Reply } from './folder-writer'
import { syncFolder } from './sync-folder'

// Under Electron, a plugin's .asar file would otherwise pass for a folder.
process.noAsar = true

function carryOut(order: Order): Reply {
  try {
    return { setAsideIn: syncFolder(...order) }
  } catch (error) {
    return { error: describeError(error) }
  }
}

parentPort!.on('message', (order: Order) => parentPort!.postMessage(carryOut(order)))
