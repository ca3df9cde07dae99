import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { errorCode, PlugboardError } from '../../base'

interface Callback {
  port: number
  /** The query of the first visit that carries our `state`. */
  arrived: Promise<URLSearchParams>
  close: () => void
}

const page = (text: string): string =>
  '<!doctype html><meta name="color-scheme" content="light dark"><title>Plugboard</title>' +
  `<p style="font: 16px system-ui; margin: 20vh auto; text-align: center">${text}</p>`

/** Listens on loopback for the browser's return. Port 0 takes any free one. */
export async function listenForCallback(state: string, port = 0): Promise<Callback> {
  const server = createServer()
  const arrived = new Promise<URLSearchParams>((resolve) => {
    server.on('request', ({ url = '' }, response) => {
      const query = new URLSearchParams(url.startsWith('/callback?') ? url.slice(url.indexOf('?')) : '')
      const isOurs = query.get('state') === state
      const outcome = query.has('code')
        ? 'You can close this tab and return to Plugboard.'
        : 'The sign-in did not go through. Plugboard shows why.'
      response.writeHead(isOurs ? 200 : 400, {
        'content-type': 'text/html; charset=utf-8',
        'cache-control': 'no-store',
      })
      response.end(page(isOurs ? outcome : 'This is not the sign-in that Plugboard is waiting for.'))
      if (isOurs) resolve(query)
    })
  })
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
  } catch (error) {
    if (errorCode(error) !== 'EADDRINUSE') throw error
    throw new PlugboardError('port-in-use', `This sign-in needs port ${port}, which is in use.`, {
      hint: 'Finish any other sign-in, or end the program that holds the port.',
    })
  }
  const close = (): void => server.close().closeAllConnections()
  return { port: (server.address() as AddressInfo).port, arrived, close }
}
