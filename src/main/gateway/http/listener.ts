import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { localhostHostValidation, localhostOriginValidation } from '@modelcontextprotocol/node'
import { errorCode, PlugboardError } from '../../base'
import { readConfig, watchFolders, type Home } from '../../store'
import { agentOfToken } from '../agent-meant'
import { explain, orReport, report } from '../report'
import { Endpoint, refusal } from './endpoint'
import { findGrant, readGrants, type TokenGrant } from './tokens'

const DEFAULT_PORT = 7584
const PATH = '/mcp'

export interface HttpGateway {
  url: string
  close(): Promise<void>
}

/** Serves every token on loopback. With no port it takes the usual one, or else any that is free. */
export async function serveHttp(home: Home, port?: number): Promise<HttpGateway> {
  const endpoints = new Map<string, Endpoint>()
  const checkHost = localhostHostValidation()
  const checkOrigin = localhostOriginValidation()

  /** The grants that stand. The servers of any other are stopped. */
  const sweep = (): TokenGrant[] => {
    const grants = readGrants(home)
    for (const [token, endpoint] of endpoints) {
      if (grants.some((grant) => grant.token === token)) continue
      endpoints.delete(token)
      void orReport(() => endpoint.close())
    }
    return grants
  }
  const authorise = (header = ''): TokenGrant | undefined =>
    findGrant(sweep(), /^bearer +(\S+)$/i.exec(header)?.[1] ?? '')
  const endpointOf = (grant: TokenGrant): Endpoint => {
    const known = endpoints.get(grant.token)
    if (known) return known
    const agent = grant.agent && agentOfToken(readConfig(home), grant.agent)
    const endpoint = new Endpoint(home, { ...grant, agent })
    endpoints.set(grant.token, endpoint)
    return endpoint
  }

  // Callers are checked on their headers alone, before a byte of the body is read.
  const server = createServer((request, response) => {
    try {
      if (!checkHost(request, response) || !checkOrigin(request, response)) return
      if (request.url?.split('?', 1)[0] !== PATH) return refuse(response, 404, `The gateway is at ${PATH}.`)
      const grant = authorise(request.headers.authorization)
      const endpoint = grant && endpointOf(grant)
      if (endpoint) return void orReport(() => endpoint.handle(request, response))
      response.setHeader('WWW-Authenticate', 'Bearer')
      refuse(response, 401, 'Send the bearer token that `plugboard gateway token` prints.')
    } catch (error) {
      report(explain(error))
      if (errorCode(error) === 'usage') refuse(response, 403, explain(error))
      else refuse(response, 500, 'The gateway cannot read its tokens or its config.')
    }
  })

  const listen = (wanted: number): Promise<unknown> => once(server.listen(wanted, '127.0.0.1'), 'listening')
  await listen(port ?? DEFAULT_PORT).catch((error: unknown) => {
    if (errorCode(error) !== 'EADDRINUSE') throw error
    if (port === undefined) return listen(0)
    throw new PlugboardError('port-in-use', `Port ${port} is in use.`, {
      hint: 'Choose another, or 0 for any free one.',
    })
  })
  const stopWatching = await orReport(() => watchFolders([home.dir], () => void orReport(sweep)))
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    async close() {
      stopWatching?.()
      server.close()
      await Promise.all([...endpoints.values()].map((endpoint) => endpoint.close()))
      server.closeAllConnections()
    },
  }
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(refusal(message)))
}
