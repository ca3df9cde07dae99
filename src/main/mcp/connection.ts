import type { Log } from '../activity'
import { describeError, type JsonObject } from '../base'
import type { Supervised } from '../launch'
import { withAddresses } from './addresses'
import { fetchListing } from './fetch-listing'
import { hideSecrets } from './hide-secrets'
import type { Listing } from './listing'
import type { CallOptions } from './messages'
import { badOutputSchemas } from './output-schemas'
import type { McpSession } from './session'

export interface ConnectionEvents {
  /** What the server offered last time. */
  knownListing?: Listing
  onListing: (listing: Listing) => void
  onNotification: (method: string, params: JsonObject) => void
}

/** However often a server says that its lists changed, they are fetched at most this often. */
const RELIST_PAUSE_MS = 100

/** A server that has shaken hands and told what it offers, which is kept current. */
export class McpConnection implements Supervised {
  listing!: Listing
  /** Addresses that held a secret are listed masked, and must be asked for as they were. */
  private maskedUris: [shown: string, real: string][] = []
  private isStale = false
  private isListing = true
  private isClosed = false

  constructor(
    readonly session: McpSession,
    readonly log: Log,
    private readonly events: ConnectionEvents,
  ) {}

  get pid(): number | undefined {
    return this.session.wire.pid
  }

  get closed(): Promise<Error> {
    return this.session.closed
  }

  close(): Promise<void> {
    this.isClosed = true
    return this.session.close()
  }

  async request(method: string, params: JsonObject, options?: CallOptions): Promise<JsonObject> {
    if (this.maskedUris.length === 0) return this.session.request(method, params, options)
    const swap =
      (pairs: string[][]) =>
      (uri: string): string => {
        const [from, to] = pairs.find(([start]) => uri.startsWith(start!)) ?? []
        return from ? to + uri.slice(from.length) : uri
      }
    const result = await this.session.request(method, withAddresses(params, swap(this.maskedUris)), options)
    return withAddresses(result, swap(this.maskedUris.map((pair) => pair.toReversed())))
  }

  async listFirst(signal: AbortSignal): Promise<void> {
    await this.list(signal)
    // Many servers add tools as soon as they know their client.
    if (this.isStale) await this.list(signal)
    void this.keepCurrent()
  }

  notice(method: string, params: JsonObject): void {
    if (method.endsWith('/list_changed')) {
      this.isStale = true
      if (!this.isListing) void this.keepCurrent()
    } else if (method === 'notifications/message') {
      const text = typeof params.data === 'string' ? params.data : (JSON.stringify(params.data) ?? '')
      this.log.write(`${String(params.level)}: ${text}`, 'server')
      this.events.onNotification(method, this.redacted(params) as JsonObject)
    } else {
      this.events.onNotification(method, hideSecrets(params, this.log.secrets))
    }
  }

  private redacted(value: unknown): unknown {
    return JSON.parse(JSON.stringify(value), (_, item: unknown) =>
      typeof item === 'string' ? this.log.redact(item) : item,
    )
  }

  private async keepCurrent(): Promise<void> {
    this.isListing = true
    while (this.isStale && !this.isClosed) {
      await this.list().catch((error) => {
        if (!this.isClosed)
          this.log.write(`Its changed lists could not be fetched. ${describeError(error).message}`)
      })
      await new Promise((resolve) => setTimeout(resolve, RELIST_PAUSE_MS).unref())
    }
    this.isListing = false
  }

  private async list(signal?: AbortSignal): Promise<void> {
    this.isStale = false
    const real = await fetchListing(this.session, signal)
    const shown = hideSecrets(real, this.log.secrets)
    shown.badOutputSchemas = await badOutputSchemas(shown.tools, this.listing ?? this.events.knownListing)
    if (this.isClosed) return
    this.listing = shown
    const addresses = ({ resources, resourceTemplates }: Listing): string[] => [
      ...resources.map(({ uri }) => uri),
      ...resourceTemplates.map(({ uriTemplate }) => uriTemplate.split('{', 1)[0]!),
    ]
    const realUris = addresses(real)
    this.maskedUris = addresses(this.listing)
      .map((shown, index): [string, string] => [shown, realUris[index]!])
      .filter(([shown, uri]) => shown !== uri)
    this.events.onListing(this.listing)
  }
}
