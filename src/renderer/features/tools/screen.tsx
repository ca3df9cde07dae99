import './tools.css'
import { useDeferredValue, useEffect, useMemo, type ReactNode } from 'react'
import { call } from '../../bridge/call'
import { useProjectQuery } from '../../places/project'
import { OVERVIEW, useTools } from '../../places/tools'
import { SplitPane } from '../../ui/page'
import { ScreenFailure } from '../problems/screen-failure'
import { AddServerDialog } from './add-server-dialog'
import { BuiltInDetail } from './built-in-detail'
import { joinSources, listEntries, type Entry, type Source } from './entries'
import { ToolList } from './list'
import { Overview } from './overview'
import { ServerDetail } from './server-detail'
import { ToolDetail } from './tool-detail'

export default function ToolsScreen(): ReactNode {
  const { search, filter, agent, selected, isAddingServer } = useTools()
  const tools = useProjectQuery('tools.list', { agent })
  const servers = useProjectQuery('tools.servers', {})
  const sources = useMemo(
    () => joinSources(tools.data?.sources ?? [], servers.data ?? []),
    [tools.data, servers.data],
  )
  const isNarrowed = search !== '' || filter !== 'all'
  const entries = useMemo(() => {
    const found = listEntries(sources, search, filter)
    return isNarrowed ? found : [{ key: OVERVIEW }, ...found]
  }, [sources, search, filter, isNarrowed])
  const chosen =
    entries.find(({ key }) => key === selected) ??
    (isNarrowed ? entries.find(({ tool }) => tool) : undefined) ??
    entries[0]
  // The list is painted first; the detail follows.
  const current = useDeferredValue(chosen)
  useEffect(() => () => void call('tools.endPlayground'), [])
  const error = tools.error ?? servers.error

  if (error) return <ScreenFailure error={error} />
  return (
    <>
      <SplitPane
        list={
          <ToolList
            sources={sources}
            entries={entries}
            selectedKey={chosen?.key}
            isLoaded={Boolean(tools.data && servers.data)}
          />
        }
        detailKey={current?.key}
      >
        {current?.source ? (
          <Detail source={current.source} tool={current.tool} />
        ) : (
          <Overview sources={sources} />
        )}
      </SplitPane>
      {isAddingServer && <AddServerDialog />}
    </>
  )
}

function Detail({ source, tool }: { source: Source; tool: Entry['tool'] }): ReactNode {
  if (tool) return <ToolDetail tool={tool} source={source} />
  return source.server ? (
    <ServerDetail server={source.server} tools={source.tools} />
  ) : (
    <BuiltInDetail source={source} />
  )
}
