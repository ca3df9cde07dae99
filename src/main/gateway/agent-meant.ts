import { knownAgents, thisMachine } from '../agents'
import { didYouMean, PlugboardError } from '../base'
import type { Config } from '../store'
import { policiesIn } from './follow-names'

/** Those that Plugboard knows, then those that the config names. */
export function agentChoices({ agents }: Config): { id: string; name: string }[] {
  const known = knownAgents(thisMachine()).map(({ id, name }) => ({ id, name }))
  const others = Object.keys(agents?.entries ?? {}).filter((id) => !known.some((agent) => agent.id === id))
  return [...known, ...others.map((id) => ({ id, name: id }))]
}

/**
 * The id whose rules bind a token for `typed`, which may be an agent's name. A script may go by any other
 * id, but not by one that could be a slip, since that would escape the rules of the agent that was meant.
 */
export function agentOfToken(config: Config, typed: string, { isNew = false } = {}): string {
  const wanted = typed.trim().toLowerCase()
  const choices = agentChoices(config)
  const named =
    choices.find(({ id }) => id === wanted) ?? choices.find(({ name }) => name.toLowerCase() === wanted)
  if (named) return named.id

  const ids = choices.map(({ id }) => id)
  const words = wanted.split(/[\s_-]+/)
  const akin = ids.find((id) => id.split('-')[0] === words[0])
  const slip = didYouMean(wanted, ids) ?? (akin && `Did you mean "${akin}"?`)
  if (wanted && !slip && !(isNew && knownAgentHasRules(config))) return wanted
  throw new PlugboardError('usage', `Plugboard knows no agent called "${typed}".`, {
    hint: `${slip ?? `Name one of: ${ids.join(', ')}.`} For a client of your own, first run \`plugboard config set agents.entries.ID '{}'\`.`,
  })
}

/** The same for `--agent` of a call or a stdio gateway. With no rules to escape, any id will do. */
export function agentOfSession(config: Config, typed?: string): string | undefined {
  return typed !== undefined && knownAgentHasRules(config) ? agentOfToken(config, typed) : typed
}

function knownAgentHasRules(config: Config): boolean {
  const known = knownAgents(thisMachine()).map(({ id }) => id)
  const withholds = Object.entries(config.agents?.entries ?? {}).some(
    ([id, { withoutPlugins, withoutServers }]) =>
      known.includes(id) && Boolean(withoutPlugins?.length || withoutServers?.length),
  )
  return (
    withholds ||
    policiesIn(config).some(
      ([path, { allow, deny, profile }]) =>
        known.includes(path.at(-2)!) && Boolean(allow?.length || deny?.length || profile),
    )
  )
}
