import { didYouMean, PlugboardError, remembered } from '../base'
import { pluginId } from '../bundles'

export const bareName = (id: string): string => id.split('@', 1)[0]!

/** Finds a plugin by its id, or by its bare name where only one has it. For many names, use `idFinder`. */
export function findById<T extends { id: string }>(plugins: readonly T[], typed: string): T {
  return idFinder(plugins)(typed)
}

export function idFinder<T extends { id: string }>(plugins: readonly T[]): (typed: string) => T {
  const byId = new Map(plugins.map((plugin) => [plugin.id, plugin]))
  let byName: Map<string, T[]> | undefined
  return (typed) => {
    const [name = '', marketplace] = typed.split(/(?<=.)@/)
    const wanted = pluginId(name, marketplace)
    const exact = byId.get(wanted)
    if (exact) return exact

    byName ??= groupedByName(plugins)
    const [match, ...others] = byName.get(wanted) ?? []
    if (!match) {
      throw new PlugboardError('not-installed', `No installed plugin is called "${typed}".`, {
        hint: didYouMean(bareName(wanted), [...byName.keys()]) ?? 'See `plugboard plugins list`.',
      })
    }
    if (others.length > 0) {
      throw new PlugboardError('ambiguous-name', `Several plugins are called "${typed}".`, {
        hint: `Name one of: ${[match, ...others].map(({ id }) => id).join(', ')}.`,
      })
    }
    return match
  }
}

function groupedByName<T extends { id: string }>(plugins: readonly T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const plugin of plugins) remembered(groups, bareName(plugin.id), (): T[] => []).push(plugin)
  return groups
}
