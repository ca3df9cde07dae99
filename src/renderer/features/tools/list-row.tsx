import { BookOpen, Braces, Gauge, Globe, Terminal } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { useTools } from '../../places/tools'
import { StatusBadge } from '../../ui/badge'
import { CompactRow } from '../../ui/compact-row'
import { dotted } from '../../ui/format'
import type { Entry } from './entries'
import { ToolSwitch } from './tool-switch'
import { describeSource, describeTool, ownerOf } from './words'

export const EntryRow = memo(function EntryRow({ entry, isSelected }: { entry: Entry; isSelected: boolean }) {
  const { key, source, tool } = entry
  const row = { isSelected, onSelect: () => useTools.setState({ selected: key }) }
  if (tool) {
    return (
      <CompactRow
        {...row}
        picture={<span className="tool-indent" />}
        title={<ToolName name={tool.name} />}
        detail={describeTool(tool)}
      >
        <ToolSwitch tool={tool} tabIndex={isSelected ? 0 : -1} />
      </CompactRow>
    )
  }
  if (!source) {
    return (
      <CompactRow
        {...row}
        picture={<Gauge className="muted" />}
        title={<strong>Context</strong>}
        detail="What each plugin costs each agent"
      />
    )
  }
  const { id, name, server } = source
  const Icon = server ? (server.url ? Globe : Terminal) : id === 'bundle-lsp' ? Braces : BookOpen
  return (
    <CompactRow
      {...row}
      isHead
      picture={<Icon className="muted" />}
      title={<strong className="truncate">{name}</strong>}
      detail={dotted(describeSource(source), ownerOf(server))}
    >
      {server?.enabled && server.status !== 'works' && <StatusBadge status={server.status} />}
    </CompactRow>
  )
})

/** Where room is short, the server's prefix gives way first: the rest is what tells tools apart. */
function ToolName({ name }: { name: string }): ReactNode {
  const [prefix = ''] = /^.+?__/.exec(name) ?? []
  return (
    <code className="tool-name">
      <span className="visually-hidden">{name}</span>
      <span className="muted truncate" aria-hidden>
        {prefix}
      </span>
      <span className="truncate" aria-hidden>
        {name.slice(prefix.length)}
      </span>
    </code>
  )
}
