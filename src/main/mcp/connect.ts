import { setTimeout as sleep } from 'node:timers/promises'
import type { Transport } from '../../shared/components'
import { Log } from '../activity'
import { describeError, errorCode, LONGEST_TIMER_MS, PlugboardError, type JsonObject } from '../base'
import type { McpServer } from '../bundles'
import { inSeconds, prepareProgram, prepareRemote, SetupNeeded } from '../launch'
import { startChild } from '../processes'
import type { Effective } from '../settings'
import type { Home } from '../store'
import { McpConnection, type ConnectionEvents } from './connection'
import { refusesHandshake, seeLog } from './failures'
import { firstToWork } from './first-to-work'
import { UpstreamError, type Era, type RequestHandler } from './messages'
import { stdioWire } from './stdio'
import type { Wire } from './wire'

interface DialOptions extends ConnectionEvents {
  home: Home
  workspace?: string
  capabilities: JsonObject
  onRequest?: RequestHandler
  /** What the server spoke last time, where its entry names no transport. */
  knownTransport?: Transport
  knownEra?: Era
  signal: AbortSignal
}

const CONNECTION_TIMEOUT_MS = 30_000
const REQUEST_TIMEOUT_MS = 60_000
/** No message says that a server has taken its roots in, and a first call that comes sooner finds none. */
const ROOTS_SETTLE_MS = 100

/** Starts or reaches a server, shakes hands and lists what it offers. On failure nothing is left running. */
export async function connect(server: Effective<McpServer>, options: DialOptions): Promise<McpConnection> {
  const { spec } = server
  const log = new Log(options.home, server.id)
  const open = await prepareOpener(server, log, options)

  options.signal.throwIfAborted()
  const timeoutMs = spec.connectionTimeoutMs ?? CONNECTION_TIMEOUT_MS
  const deadline = new AbortController()
  const signal = AbortSignal.any([options.signal, deadline.signal])
  const giveUp = (): void => {
    const advice = 'If it is only slow, raise `connectionTimeoutMs` in its entry.'
    deadline.abort(log.failure('timeout', `The server was not ready within ${inSeconds(timeoutMs)}`, advice))
  }
  const timer = setTimeout(giveUp, Math.min(timeoutMs, LONGEST_TIMER_MS))
  let connection: McpConnection | undefined
  try {
    connection = await open(signal)
    await connection.listFirst(signal)
    if (connection.session.askedForRoots) await sleep(ROOTS_SETTLE_MS)
    return connection
  } catch (error) {
    await connection?.close()
    if (!signal.aborted && errorCode(error) !== 'server-exited') log.write(describeError(error).message)
    if (!(error instanceof UpstreamError)) throw error
    throw new PlugboardError('start-failed', `The server refused to start: ${describeError(error).message}`, {
      hint: seeLog(server.id),
    })
  } finally {
    clearTimeout(timer)
  }
}

type Opener = (signal: AbortSignal) => Promise<McpConnection>

/** Fills in the entry, which may ask the keychain or the login shell, before the server's time begins to run. */
async function prepareOpener(server: Effective<McpServer>, log: Log, options: DialOptions): Promise<Opener> {
  const { spec } = server
  const over =
    (openWire: () => Wire | Promise<Wire>): Opener =>
    (signal) =>
      inEitherEra(options.knownEra, signal, async (era) =>
        shakeHands(await openWire(), era, server, log, { ...options, signal }),
      )
  if (!('url' in spec)) {
    const launch = await prepareProgram({ ...server, spec }, options)
    log.hide(...launch.secrets)
    return over(async () => stdioWire(await startChild(launch, log), log))
  }

  const launch = await prepareRemote({ ...server, spec }, options)
  log.hide(...launch.secrets)
  const { httpWire } = await import('./http')
  const attempt = (name: Transport): Opener =>
    over(() => httpWire(name, { home: options.home, server: { ...server, spec }, launch, log }))
  if (!spec.transportGuessed) return attempt(spec.transport)
  const first = options.knownTransport ?? spec.transport
  return (signal) => firstToWork(attempt(first), attempt(first === 'sse' ? 'streamable-http' : 'sse'), signal)
}

/** The earlier revisions come first, since some of their servers exit at a request that they do not know. */
async function inEitherEra(
  known: Era | undefined,
  signal: AbortSignal,
  open: (era: Era) => Promise<McpConnection>,
): Promise<McpConnection> {
  try {
    return await open(known ?? 'legacy')
  } catch (error) {
    if (signal.aborted || (known !== 'modern' && !refusesHandshake(error))) throw error
    return open(known === 'modern' ? 'legacy' : 'modern').catch((second: unknown) => {
      throw second instanceof SetupNeeded ? second : error
    })
  }
}

async function shakeHands(
  wire: Wire,
  era: Era,
  { spec }: Effective<McpServer>,
  log: Log,
  options: DialOptions,
): Promise<McpConnection> {
  // Loaded only now, while the server's own process is starting.
  const { McpSession } = await import('./session')
  const { createClient } = await (era === 'modern' ? import('./modern-client') : import('./legacy-client'))
  const session = new McpSession(wire, era, {
    ...options,
    createClient,
    log,
    requestTimeoutMs: spec.requestTimeoutMs ?? REQUEST_TIMEOUT_MS,
    onNotification: (method, params) => connection.notice(method, params),
  })
  const connection: McpConnection = new McpConnection(session, log, options)
  try {
    await session.shakeHands(options.signal)
    return connection
  } catch (error) {
    await connection.close()
    throw error
  }
}
