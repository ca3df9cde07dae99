import './tool-rows.css'
import { useState, type ReactNode } from 'react'
import { counted } from '../../../../shared/labels'
import type { ToolView } from '../../../../shared/views/tools'
import { act } from '../../../bridge/act'
import { useProject } from '../../../places/project'
import { Button } from '../../../ui/button'
import { dotted } from '../../../ui/format'
import { Switch } from '../../../ui/switch'

const SHOWN_AT_FIRST = 15

interface ToolRowsProps {
  server: string
  names: string[]
  /** Absent while the server is off: its tools then have no switches. */
  tools?: ToolView[]
}

export function ToolRows({ server, names, tools = [] }: ToolRowsProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const byName = new Map(tools.map((tool) => [tool.name, tool]))
  const hidden = names.length - SHOWN_AT_FIRST
  return (
    <ul className="server-tools" aria-label={`Tools of ${server}`}>
      {(isOpen ? names : names.slice(0, SHOWN_AT_FIRST)).map((name) => (
        <ToolRow key={name} name={name} tool={byName.get(name)} />
      ))}
      {hidden > 0 && (
        <li>
          <Button variant="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Show fewer' : `Show ${hidden} more`}
          </Button>
        </li>
      )}
    </ul>
  )
}

function ToolRow({ name, tool }: { name: string; tool?: ToolView }): ReactNode {
  return (
    <li>
      <code className="grow truncate" title={dotted(name, tool?.description)}>
        {name}
      </code>
      {tool && (
        <>
          <span className="muted small" title={tool.denial?.reason}>
            {dotted(
              !tool.switchable && `denied by ${tool.denial?.rule ?? 'an allow list'}`,
              tool.switchable && (tool.readOnly ? 'read-only' : tool.destructive && 'destructive'),
              tool.switchable && counted(tool.tokens, 'token'),
            )}
          </span>
          <Switch
            label={name}
            checked={tool.enabled}
            disabled={!tool.switchable}
            onChange={(enabled) =>
              act('tools.setEnabled', { name, enabled, project: useProject.getState().project })
            }
          />
        </>
      )}
    </li>
  )
}
