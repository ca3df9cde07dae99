import { didYouMean, PlugboardError, remembered } from '../base'
import { pluginId } from '../bundles'

export const bareName = (id: string): string => id.split('@', 1)[0]!

/** Finds a plugin by its id, or by its bare name where only one has it. For many names, use `idFinder`. */
export function findById<T extends { id: string }>(plugins: readonly T[], typed: string): T {
  return idFinder(plugins)(typed)
}

export function idFinder<T extends { id: string }>(plugins: readonly T[]): (typed: string) => T {
  let byName: Map<string, T[]> | undefined
  let asked = 0
  const namesakesOf = (name: string): T[] => {
    // Most commands name one plugin, which is found sooner than a table is made.
    if (asked++ === 0) return plugins.filter(({ id }) => id.startsWith(name) && bareName(id) === name)
    return (byName ??= groupedByName(plugins)).get(name) ?? []
  }
  return (typed) => {
    const [name = '', marketplace] = typed.split(/(?<=.)@/)
    const wanted = pluginId(name, marketplace)
    const namesakes = namesakesOf(bareName(wanted))
    const exact = namesakes.find(({ id }) => id === wanted)
    if (exact) return exact

    const [match, ...others] = wanted === bareName(wanted) ? namesakes : []
    if (!match) {
      throw new PlugboardError('not-installed', `No installed plugin is called "${typed}".`, {
        hint:
          didYouMean(bareName(wanted), [...groupedByName(plugins).keys()]) ?? 'See `plugboard plugins list`.',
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
