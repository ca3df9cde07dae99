import { useState, type ReactNode } from 'react'
import type { PluginRow } from '../../../shared/views/plugin'
import type { RouteAction } from '../bundle/in-agents'
import { RouteButton } from '../remedies/route-button'
import { AutomationDialog } from './automation-dialog'

/** The buttons for what agents lack of an installed plugin, and the dialog that one of them opens. */
export function useRouteActions(plugin: PluginRow): { actionFor: RouteAction; dialog: ReactNode } {
  const [isAsking, setAsking] = useState(false)
  return {
    actionFor: (remedy, agent) =>
      plugin.installed && (
        <RouteButton
          remedy={remedy}
          pluginId={plugin.id}
          agent={agent}
          onAutomation={() => setAsking(true)}
        />
      ),
    dialog: isAsking && <AutomationDialog plugin={plugin} onClose={() => setAsking(false)} />,
  }
}
