import type { ReactNode } from 'react'
import type { ToolSummary } from '../../../shared/contract/tools'
import { act } from '../../bridge/act'
import { useProject } from '../../places/project'
import { useTools } from '../../places/tools'
import { Switch } from '../../ui/switch'

/** For the chosen agent, or else for all. */
export function ToolSwitch({
  tool: { name, enabled, switchable },
  tabIndex,
}: {
  tool: ToolSummary
  tabIndex?: number
}): ReactNode {
  return (
    <Switch
      label={name}
      checked={enabled}
      disabled={!switchable}
      tabIndex={tabIndex}
      onChange={(enabled) =>
        act('tools.setEnabled', {
          name,
          enabled,
          agent: useTools.getState().agent,
          project: useProject.getState().project,
        })
      }
    />
  )
}
