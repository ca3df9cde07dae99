import type { Server, ServerContext } from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { PlugboardError } from '../../base'
import type { Scope } from '../providers/provider'
import type { AgentSession } from '../session/session'
import type { Exchanges } from './exchanges'

// The SDK's own extension needs its high-level server, which takes over the resource methods.

export const SKILLS_CAPABILITY = { 'io.modelcontextprotocol/skills': { directoryRead: true } }

const byCursor = { params: z.object({ cursor: z.optional(z.string()) }) }
const byUri = { params: z.object({ uri: z.string() }) }

export function serveSkills(server: Server, session: AgentSession, exchanges: Exchanges): void {
  const skills = session.providers.find((provider) => provider.skills)?.skills
  const caching = exchanges.era === 'modern' ? { ttlMs: 0, cacheScope: 'private' } : {}
  const answer = (
    context: ServerContext,
    work: (scope: Scope) => Promise<object>,
  ): Promise<Record<string, unknown>> =>
    exchanges.answer(context, async () => {
      const { scope } = await session.catalogue.current()
      return { ...(await session.leases.during(() => work(scope))), ...caching }
    })

  server.setRequestHandler('skills/list', byCursor, ({ cursor }, context) =>
    answer(context, async (scope) => (await skills?.list(scope, cursor)) ?? { skills: [] }),
  )
  server.setRequestHandler('skills/get', byUri, ({ uri }, context) =>
    answer(context, async (scope) => ({ skill: (await skills?.get(scope, uri)) ?? missing('skill', uri) })),
  )
  server.setRequestHandler('resources/directory/read', byUri, ({ uri }, context) =>
    answer(context, async (scope) => ({
      resources: (await skills?.readDirectory(scope, uri)) ?? missing('folder', uri),
    })),
  )
}

function missing(kind: string, uri: string): never {
  throw new PlugboardError('unknown-uri', `No ${kind} is served at ${uri}`)
}
