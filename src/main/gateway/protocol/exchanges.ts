import {
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  type InputRequiredResult,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { errorCode, isObject, type JsonObject } from '../../base'
import { UpstreamError, type Era } from '../../mcp'
import type { Caller } from '../caller'
import { explain } from '../report'
import type { Visit } from '../visit'
import { ANY_OBJECT, capabilitiesOf, forwardedMeta, legacyCaller, type Work } from './callers'
import type { RootFinder } from './roots'

const LIST_ROOTS = { method: 'roots/list' }

/** What surrounds every request, and hides from its handler which era it came in. */
export class Exchanges {
  constructor(
    private readonly visit: Visit,
    private readonly server: Server,
    readonly era: Era,
    private readonly roots?: RootFinder,
  ) {
    server.oninitialized = () => {
      visit.session.capabilities = server.getClientCapabilities() ?? {}
      visit.greet(server.getClientVersion()?.name ?? '')
      void this.findRoots()
    }
    server.setNotificationHandler('notifications/roots/list_changed', () => {
      roots?.forget()
      void this.findRoots()
    })
  }

  /** For requests during which no server can ask the agent anything. */
  answer<Result>(context: ServerContext, work: Work<Result>): Promise<Result> {
    return this.guard(context.mcpReq, async () => {
      await this.findRoots()
      return work({ signal: context.mcpReq.signal, meta: forwardedMeta(context.mcpReq) })
    })
  }

  /** For tool calls, prompts and reads. */
  converse<Result>(context: ServerContext, work: Work<Result>): Promise<Result | InputRequiredResult> {
    const { visit, server } = this
    const { mcpReq } = context
    return this.guard(mcpReq, () =>
      this.era === 'legacy'
        ? this.run(legacyCaller(server, mcpReq), work)
        : visit.conversations.serve(context, capabilitiesOf(server, mcpReq), (caller) =>
            this.run(caller, work),
          ),
    )
  }

  private async run<Result>(caller: Caller, work: Work<Result>): Promise<Result> {
    await this.roots?.ensure(() => caller.ask!(LIST_ROOTS, caller.signal))
    await this.visit.settle()
    return work(caller)
  }

  private findRoots(): Promise<unknown> | undefined {
    return this.era === 'legacy'
      ? this.roots?.ensure(() => this.server.request(LIST_ROOTS, ANY_OBJECT))
      : undefined
  }

  private async guard<Result>(
    request: ServerContext['mcpReq'],
    work: () => Promise<Result>,
  ): Promise<Result> {
    const { visit } = this
    visit.session.capabilities = capabilitiesOf(this.server, request)
    if (visit.client === undefined && this.era === 'modern') {
      const info = (request.envelope as JsonObject | undefined)?.[CLIENT_INFO_META_KEY]
      visit.greet(isObject(info) ? String(info.name) : '')
    }
    try {
      return await visit.track(work())
    } catch (error) {
      if (error instanceof UpstreamError || error instanceof ProtocolError) throw error
      const isCallersFault = /^(unknown-|invalid-input|usage)/.test(errorCode(error) ?? '')
      throw new ProtocolError(
        ProtocolErrorCode[isCallersFault ? 'InvalidParams' : 'InternalError'],
        explain(error),
      )
    }
  }
}
