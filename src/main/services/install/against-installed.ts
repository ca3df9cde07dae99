// What a review says of the things that are on this machine already.
import { componentKey, type Diagnostic } from '../../../shared/components'
import type { PluginView } from '../../../shared/views/plugin'
import type { Review, ReviewedCommand } from '../../../shared/views/review'
import { own } from '../../base'
import { bundleOf } from '../../settings'
import { readConfig, type Home, type InstallRecord } from '../../store'
import { viewBundle } from '../plugins/view'

type Reach = Pick<Review, 'commands' | 'hosts'>

/** Gives each changed command and address the one that it replaces. */
export function withFormer<Now extends Reach>(now: Now, before: Reach): Now {
  const whole = ({ env, command }: ReviewedCommand): string =>
    [...Object.entries(env).map((pair) => pair.join('=')), command].join(' ')
  const formerOf = (kind: string, name: string, text: string): string | undefined => {
    const command = before.commands.find((other) => other.kind === kind && other.name === name)
    const texts = command
      ? [whole(command)]
      : before.hosts.flatMap((other) => (kind === 'mcp' && other.name === name ? other.url : []))
    return texts.includes(text) ? undefined : texts[0]
  }
  return {
    ...now,
    commands: now.commands.map((one) => ({ ...one, was: formerOf(one.kind, one.name, whole(one)) })),
    hosts: now.hosts.map((one) => ({ ...one, was: formerOf('mcp', one.name, one.url) })),
  }
}

export async function removedComponents(
  home: Home,
  record: InstallRecord,
  next: PluginView,
): Promise<NonNullable<Review['update']>['removed']> {
  const kept = new Set(next.components.map(componentKey))
  const { components } = await viewBundle(home, bundleOf(home, { record }), next)
  return components
    .filter((component) => !kept.has(componentKey(component)))
    .map(({ kind, name, command, url }) => ({ kind, name, command, url }))
}

/** A server of the user's own takes the place of a plugin's that has its name. */
export function ownServerWarnings(home: Home, { components }: PluginView): Diagnostic[] {
  const servers = readConfig(home).mcp?.servers
  return components
    .filter(({ kind, name }) => {
      const entry = own(servers, name)
      return kind === 'mcp' && (entry?.command ?? entry?.url)
    })
    .map(({ name }) => ({
      severity: 'warning',
      code: 'replaced-by-own-server',
      message: `You have an MCP server called “${name}”. It is used in place of this plugin's.`,
    }))
}
