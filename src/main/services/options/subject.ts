import type { OptionSpec } from '../../../shared/components'
import { PlugboardError } from '../../base'
import { variablesOf } from '../../bundles'
import { serverOwner } from '../../secrets'
import type { InstalledPlugin, Setup } from '../../settings'
import { bareName, findById, ownerOf } from '../../store'

/** A plugin, or one of the user's own servers, with all that can be set for it. */
export interface Subject {
  id: string
  plugin?: InstalledPlugin
  /** Whose secrets these are. */
  owner: string
  fields: Field[]
}

export interface Field {
  spec: OptionSpec
  usedIn: string[]
  /** Whether the environment can supply it too. */
  isVariable: boolean
}

export function findSubject(setup: Setup, typed: string): Subject {
  const all = [...setup.mcpServers, ...setup.lspServers]
  const [, kind, name = typed] = /^(server|plugin):(.+)/.exec(typed) ?? []
  const own =
    kind === 'plugin' ? undefined : all.find((server) => server.id === name && (kind || !server.plugin))
  // The user's version of a plugin's server takes that plugin's values.
  if (own?.plugin) return findSubject(setup, `plugin:${own.plugin.id}`)
  // A value must never go to a namesake of what it was meant for.
  const isBoth =
    !kind && own && setup.plugins.some(({ id }) => [id, bareName(id)].includes(name.toLowerCase()))
  if (isBoth && variablesOf(own.spec).length > 0) {
    throw new PlugboardError(
      'ambiguous-name',
      `Both a plugin and a server of your own are called "${name}".`,
      {
        hint: `Name one of: plugin:${name}, server:${name}.`,
      },
    )
  }
  if (kind === 'server' && !own)
    throw new PlugboardError('unknown-server', `You have no server of your own called "${name}".`)
  const plugin = own && !isBoth ? undefined : findById(setup.plugins, name)
  const servers = plugin ? all.filter((server) => server.plugin?.id === plugin.id) : [own!]

  const fields = new Map<string, Field>(
    plugin?.summary.options.map((spec) => [spec.key, { spec, usedIn: [], isVariable: false }]),
  )
  const declared = new Set(fields.keys())
  for (const { spec: server } of servers) {
    for (const { placeholder, field: place } of variablesOf(server)) {
      const { key } = placeholder
      // Nothing says what an undeclared variable holds, so it is treated as a secret.
      const spec: OptionSpec = { key, type: 'string', required: false, sensitive: true }
      const field = fields.get(key) ?? { spec, usedIn: [], isVariable: false }
      fields.set(key, field)
      field.usedIn = [...new Set([...field.usedIn, `${server.name}: ${place}`])]
      field.isVariable ||= placeholder.kind === 'variable'
      if (!declared.has(key))
        field.spec.required ||= placeholder.kind === 'option' || placeholder.fallback === undefined
    }
  }
  const id = plugin?.id ?? name
  return {
    id,
    plugin,
    owner: plugin ? ownerOf(plugin.record) : serverOwner(id),
    fields: [...fields.values()],
  }
}
