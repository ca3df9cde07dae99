import type { HttpState } from '../../../shared/contract/settings'
import { describeError } from '../../base'
import type { Home } from '../../store'
import { onQuit } from './context'

/** Each change waits for the one before it, so a quick off and on cannot leave two listeners. */
let current: Promise<HttpState & { close?: () => Promise<void> }> = Promise.resolve({})

onQuit(async () => (await current).close?.())

export async function httpState(): Promise<HttpState> {
  const { url, error } = await current
  return { url, error }
}

export async function serveHttp(home: Home, on: boolean, port?: number): Promise<void> {
  current = current
    .then(async (gateway) => {
      if (on && gateway.url) return gateway
      await gateway.close?.()
      return on ? (await import('../../services/gateway/http')).startHttpGateway(home, port) : {}
    })
    .catch((error: unknown) => ({ error: describeError(error) }))
  await current
}
