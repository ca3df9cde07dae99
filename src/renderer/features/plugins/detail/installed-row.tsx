import type { ReactNode } from 'react'
import { KIND_LABELS } from '../../../../shared/labels'
import type { PluginView } from '../../../../shared/views/plugin'
import { act } from '../../../bridge/act'
import { Switch } from '../../../ui/switch'
import { ComponentRow, type ComponentRowProps } from '../../bundle/component-row'
import { RemedyButton } from '../../remedies/remedy-button'
import { ServerRow } from '../servers/server-row'

/** A component with its switch and its remedy. */
export function InstalledRow({ plugin, ...props }: ComponentRowProps & { plugin: PluginView }): ReactNode {
  const { kind, name, enabled, remedy, serverId } = props.component
  const isOn = plugin.enabled && enabled
  const row = {
    ...props,
    actions: isOn && remedy && <RemedyButton remedy={remedy} pluginId={plugin.id} serverId={serverId} />,
    toggle: enabled !== undefined && (
      <Switch
        label={`${KIND_LABELS[kind]} ${name}`}
        checked={enabled}
        onChange={(enabled) => act('plugins.setComponentEnabled', { id: plugin.id, kind, name, enabled })}
      />
    ),
  }
  return serverId ? (
    <ServerRow {...row} pluginId={plugin.id} serverId={serverId} isOn={!!isOn} />
  ) : (
    <ComponentRow {...row} />
  )
}
