import { Plus } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import type { PluginRow } from '../../../shared/views/plugin'
import { openInstallDialog } from '../../places/install'
import { selectPlugin, usePlugins, type PluginFilter } from '../../places/plugins'
import { Button } from '../../ui/button'
import { SearchField } from '../../ui/field'
import { Filters } from '../../ui/filters'
import { lazyView } from '../../ui/lazy-view'
import { LIST_ROW_HEIGHT } from '../../ui/list-row'
import { VirtualList } from '../../ui/virtual-list'
import { useUpdatable } from '../install/updates'
import { FILTERS, hasNamesake } from './filters'
import { PluginListRow } from './list-row'
import { NoPlugins } from './no-plugins'

const RemovedPlugins = lazyView(() => import('./removed-plugins'))
const UpdatesBar = lazyView(() => import('./updates-bar'))

interface PluginListProps {
  /** Undefined until they are read. */
  plugins?: PluginRow[]
  shown: PluginRow[]
  selectedId?: string
}

const BATCH_SIZE = 100

/** Rows ask how far their plugins reach in batches, so that thousands cost no more than those in view. */
function batchesOf(plugins: PluginRow[]): Map<string, string[]> {
  const groups = Map.groupBy(
    plugins.map(({ id }) => id),
    (_, index) => Math.floor(index / BATCH_SIZE),
  )
  return new Map([...groups.values()].flatMap((ids) => ids.map((id) => [id, ids] as const)))
}

export function PluginList({ plugins, shown, selectedId }: PluginListProps): ReactNode {
  const { search, filter } = usePlugins()
  const available = useUpdatable()
  const batches = useMemo(() => batchesOf(plugins ?? []), [plugins])
  const options = Object.entries(FILTERS).map(([value, { label, test }]) => ({
    value: value as PluginFilter,
    label,
    count: plugins?.filter((plugin) => test(plugin, available)).length || undefined,
  }))

  return (
    <>
      <div className="list-head">
        <div className="inline">
          <SearchField
            label="Search plugins"
            value={search}
            onChange={(search) => usePlugins.setState({ search })}
          />
          <Button variant="primary" icon={Plus} onClick={openInstallDialog}>
            Install
          </Button>
        </div>
        <Filters
          label="Show"
          options={options}
          value={filter}
          onChange={(filter) => usePlugins.setState({ filter })}
        />
        {filter === 'updates' && <UpdatesBar updatable={shown} />}
        {plugins && <RemovedPlugins />}
      </div>
      {shown.length > 0 ? (
        <VirtualList
          label="Installed plugins"
          items={shown}
          rowHeight={LIST_ROW_HEIGHT}
          keyOf={({ id }) => id}
          selectedKey={selectedId}
          search={search}
          onSelect={({ id }) => selectPlugin(id)}
        >
          {(plugin, isSelected) => (
            <PluginListRow
              plugin={plugin}
              isSelected={isSelected}
              batch={batches.get(plugin.id)!}
              hasUpdate={available.has(plugin.id)}
              hasNamesake={hasNamesake(plugin, plugins ?? [])}
            />
          )}
        </VirtualList>
      ) : (
        plugins && <NoPlugins isFirstRun={plugins.length === 0} />
      )}
    </>
  )
}
