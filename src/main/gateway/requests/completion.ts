import type { CompleteRequestParams, CompleteResult } from '@modelcontextprotocol/server'
import type { Caller } from '../caller'
import type { NamedServer } from '../exposed-tools'
import type { AgentSession } from '../session/session'
import { findPrompt } from './prompts'
import { findResource } from './resources'

type Reference = CompleteRequestParams['ref']

export async function completeArgument(
  session: AgentSession,
  { ref, argument, context }: CompleteRequestParams,
  caller: Caller,
): Promise<CompleteResult> {
  const target = await targetOf(session, ref)
  if (!target?.named.listing?.capabilities.completions) return { completion: { values: [] } }
  const params = { ref: target.ref, argument, context }
  return (await session.request(target.named.server, 'completion/complete', params, caller)) as CompleteResult
}

async function targetOf(
  session: AgentSession,
  ref: Reference,
): Promise<{ named: NamedServer; ref: Reference } | undefined> {
  if (ref.type === 'ref/resource') {
    const { named, uri } = await findResource(session, ref.uri)
    return { named, ref: { ...ref, uri } }
  }
  const { prompt } = await findPrompt(session, ref.name)
  return 'named' in prompt ? { named: prompt.named, ref: { ...ref, name: prompt.originalName } } : undefined
}
