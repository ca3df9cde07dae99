import { useDeferredValue, useMemo, type ReactNode } from 'react'
import { usePlugins } from '../../places/plugins'
import { useProjectQuery } from '../../places/project'
import { Boundary } from '../../ui/boundary'
import { lazyView } from '../../ui/lazy-view'
import { SplitPane } from '../../ui/page'
import { useUpdatable } from '../install/updates'
import { ScreenFailure } from '../problems/screen-failure'
import { byTitle, narrowed } from './filters'
import { PluginList } from './list'

const FirstRun = lazyView(() => import('../first-run/first-run'))
const PluginDetail = lazyView(() => import('./detail/detail'))

export function PluginsScreen(): ReactNode {
  const { data, error } = useProjectQuery('plugins.list', {})
  const { search, filter, selectedId } = usePlugins()
  const available = useUpdatable()
  const plugins = useMemo(() => data && byTitle(data), [data])
  const shown = useMemo(
    () => narrowed(plugins ?? [], search, filter, available),
    [plugins, search, filter, available],
  )
  const selected = shown.find(({ id }) => id === selectedId) ?? shown[0]
  // The list is painted first; the detail follows.
  const detailed = useDeferredValue(selected)

  if (error) return <ScreenFailure error={error} />
  return (
    <SplitPane list={<PluginList plugins={plugins} shown={shown} selectedId={selected?.id} />}>
      <Boundary>{plugins && <FirstRun />}</Boundary>
      <Boundary key={detailed?.id}>{detailed && <PluginDetail plugin={detailed} />}</Boundary>
    </SplitPane>
  )
}
