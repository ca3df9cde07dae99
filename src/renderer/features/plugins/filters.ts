import type { PluginRow } from '../../../shared/views/plugin'
import type { PluginFilter } from '../../places/plugins'
import { matcher } from '../../ui/search'
import { titleOf } from '../bundle/words'

type Test = (plugin: PluginRow, updatable: Set<string>) => boolean

export const FILTERS = {
  all: { label: 'All', test: () => true },
  attention: { label: 'Needs attention', test: needsAttention },
  updates: { label: 'Updates', test: ({ id }, updatable) => updatable.has(id) },
  off: { label: 'Off', test: ({ enabled }) => !enabled },
} satisfies Record<PluginFilter, { label: string; test: Test }>

function needsAttention({ enabled, counts, diagnostics, automation }: PluginRow): boolean {
  const isUnwell = counts.some(({ status }) => status === 'needs-setup' || status === 'broken')
  return (
    enabled && (isUnwell || automation === 'held' || diagnostics.some(({ severity }) => severity === 'error'))
  )
}

export function byTitle(plugins: PluginRow[]): PluginRow[] {
  return plugins.toSorted((a, b) => titleOf(a).localeCompare(titleOf(b)))
}

/** Several marketplaces offer a "GitHub". In a list sorted by title, they are neighbours. */
export function hasNamesake(plugin: PluginRow, sorted: PluginRow[]): boolean {
  const index = sorted.indexOf(plugin)
  const title = titleOf(plugin).toLowerCase()
  return [sorted[index - 1], sorted[index + 1]].some(
    (other) => other && titleOf(other).toLowerCase() === title,
  )
}

/** Those that pass the filter and hold every word of the search. */
export function narrowed(
  plugins: PluginRow[],
  search: string,
  filter: PluginFilter,
  updatable: Set<string>,
): PluginRow[] {
  const matches = matcher(search)
  return plugins.filter((plugin) => {
    const text = [plugin.id, titleOf(plugin), plugin.description].join(' ').toLowerCase()
    return FILTERS[filter].test(plugin, updatable) && matches(text)
  })
}
