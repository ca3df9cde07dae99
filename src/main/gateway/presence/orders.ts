import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Home } from '../../store'
import { orderFile, type Order } from './files'

const PATIENCE_MS = 20_000

/** Resolves once the gateway has done it or has ended, and with false where it takes too long. */
export async function sendOrder(home: Home, gatewayId: string, order: Order): Promise<boolean> {
  const file = orderFile(home, gatewayId, crypto.randomUUID())
  file.write(order)
  const deadline = Date.now() + PATIENCE_MS
  while (existsSync(file.path) && Date.now() < deadline) await sleep(15)
  return !existsSync(file.path)
}
