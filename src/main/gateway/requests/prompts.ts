import type { GetPromptResult, Prompt } from '@modelcontextprotocol/server'
import * as z from 'zod/mini'
import { PlugboardError, shorten, validate } from '../../base'
import { byCodeUnits, LONGEST_NAME, nameClaimer, spellName } from '../../tool-names'
import type { Caller, NamedRequest } from '../caller'
import { PROMPT_FIELDS, withoutBadFields } from '../catalogue/fields'
import type { Catalogue } from '../catalogue/model'
import type { NamedServer } from '../exposed-tools'
import type { ProvidedPrompt } from '../providers/provider'
import type { AgentSession } from '../session/session'
import { relay } from './addresses'

type ServerPrompt = { definition: Prompt; named: NamedServer; originalName: string }
type ExposedPrompt = ProvidedPrompt | ServerPrompt

export async function listPrompts(session: AgentSession): Promise<Prompt[]> {
  const prompts = await session.list((catalogue) => promptsOf(session, catalogue))
  return prompts.map(({ definition }) => definition).sort((a, b) => byCodeUnits(a.name, b.name))
}

export async function getPrompt(
  session: AgentSession,
  params: NamedRequest,
  caller: Caller,
): Promise<GetPromptResult> {
  const { catalogue, prompt } = await findPrompt(session, params.name)
  if ('get' in prompt) {
    const args = validate(z.record(z.string(), z.string()), params.arguments ?? {}, 'The input')
    return session.leases.during(() => prompt.get(args))
  }
  const sent = { ...params, name: prompt.originalName }
  return (await relay(
    session,
    catalogue,
    prompt.named.server,
    'prompts/get',
    sent,
    caller,
  )) as GetPromptResult
}

export async function findPrompt(
  session: AgentSession,
  name: string,
): Promise<{ catalogue: Catalogue; prompt: ExposedPrompt }> {
  const catalogue = await session.complete()
  const prompt = (await promptsOf(session, catalogue)).find(({ definition }) => definition.name === name)
  if (!prompt) throw new PlugboardError('unknown-prompt', `No prompt is called "${shorten(name, 200)}".`)
  return { catalogue, prompt }
}

async function promptsOf(
  { providers }: AgentSession,
  { scope, reachable }: Catalogue,
): Promise<ExposedPrompt[]> {
  const provided = (
    await Promise.all(providers.flatMap((provider) => provider.prompts?.(scope) ?? []))
  ).flat()
  const claim = nameClaimer(
    LONGEST_NAME,
    provided.map(({ definition }) => definition.name),
  )
  const fromServers = reachable.flatMap((named) =>
    (named.listing?.prompts ?? [])
      .toSorted((a, b) => byCodeUnits(a.name, b.name))
      .map((prompt) => ({
        definition: {
          ...withoutBadFields(prompt, PROMPT_FIELDS),
          name: claim(spellName(named.prefix, prompt.name)),
        },
        named,
        originalName: prompt.name,
      })),
  )
  return [...provided, ...fromServers]
}
