import { Hammer, Plus, SearchX } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import { useQuery } from '../../bridge/use-query'
import { addServer, useTools, type ToolFilter } from '../../places/tools'
import { Button } from '../../ui/button'
import { COMPACT_ROW_HEIGHT } from '../../ui/compact-row'
import { SearchField, Select } from '../../ui/field'
import { Filters } from '../../ui/filters'
import { EmptyState } from '../../ui/states'
import { VirtualList } from '../../ui/virtual-list'
import { useAgentNames } from '../agents/names'
import { FILTERS, type Entry, type Source } from './entries'
import { EntryRow } from './list-row'

const LABELS: Record<ToolFilter, string> = { all: 'All', off: 'Off', destructive: 'Destructive' }

interface ToolListProps {
  sources: Source[]
  entries: Entry[]
  selectedKey?: string
  isLoaded: boolean
}

export function ToolList({ sources, entries, selectedKey, isLoaded }: ToolListProps): ReactNode {
  const { search, filter } = useTools()
  const options = useMemo(() => {
    const tools = sources.flatMap(({ tools }) => tools)
    return (Object.keys(LABELS) as ToolFilter[]).map((value) => ({
      value,
      label: LABELS[value],
      count: tools.filter(FILTERS[value]).length || undefined,
    }))
  }, [sources])
  // Typing moves to the first match, and clearing the search stays on it.
  const searchFor = (search: string): void =>
    useTools.setState({ search, selected: search ? undefined : selectedKey })

  return (
    <>
      <div className="list-head">
        <div className="inline">
          <SearchField label="Search tools" value={search} onChange={searchFor} />
          <Button variant="primary" icon={Plus} onClick={addServer}>
            Add server
          </Button>
        </div>
        <div className="tool-filters">
          <Filters
            label="Show"
            options={options}
            value={filter}
            onChange={(filter) => useTools.setState({ filter })}
          />
          <AgentChoice />
        </div>
      </div>
      {!isLoaded ? null : sources.length === 0 ? (
        <EmptyState icon={Hammer} title="No tools yet">
          Install a plugin that has an MCP server, or add a server of your own.
        </EmptyState>
      ) : entries.length === 0 ? (
        <EmptyState icon={SearchX} title="No tool matches" />
      ) : (
        <VirtualList
          label="Tools by server"
          items={entries}
          rowHeight={COMPACT_ROW_HEIGHT}
          keyOf={({ key }) => key}
          selectedKey={selectedKey}
          search={search}
          onSelect={({ key }) => useTools.setState({ selected: key })}
        >
          {(entry, isSelected) => <EntryRow entry={entry} isSelected={isSelected} />}
        </VirtualList>
      )}
    </>
  )
}

function AgentChoice(): ReactNode {
  const { agent } = useTools()
  const nameOf = useAgentNames()
  const connected =
    useQuery('agents.list').data?.agents.flatMap(({ id, connected }) => (connected ? id : [])) ?? []
  const ids = [...new Set(agent ? [...connected, agent] : connected)]
  if (ids.length === 0) return null
  return (
    <Select
      aria-label="Whose tools"
      value={agent ?? ''}
      options={[{ value: '', label: 'All agents' }, ...ids.map((value) => ({ value, label: nameOf(value) }))]}
      onChange={(value) => useTools.setState({ agent: value || undefined })}
    />
  )
}
