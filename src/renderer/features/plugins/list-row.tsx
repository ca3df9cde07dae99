import { memo } from 'react'
import { FORMAT_LABELS } from '../../../shared/labels'
import type { PluginRow } from '../../../shared/views/plugin'
import { act } from '../../bridge/act'
import { selectPlugin } from '../../places/plugins'
import { useProject, useProjectQuery } from '../../places/project'
import { Badge, StatusBadge } from '../../ui/badge'
import { useHasPainted } from '../../ui/first-paint'
import { dotted } from '../../ui/format'
import { ListRow } from '../../ui/list-row'
import { Switch } from '../../ui/switch'
import { BundleLogo } from '../bundle/bundle-logo'
import { TallyBadges } from '../bundle/tally-badges'
import { titleOf } from '../bundle/words'
import { switchInProject } from '../projects/switch-plugin'

export const PluginListRow = memo(function PluginListRow({
  plugin,
  isSelected,
  hasNamesake,
  hasUpdate,
  batch,
}: {
  plugin: PluginRow
  isSelected: boolean
  hasNamesake: boolean
  hasUpdate: boolean
  /** The ids that are asked about together with this one. */
  batch: string[]
}) {
  const { id, origin, formats, description, counts, enabled, automation } = plugin
  const { project } = useProject()
  const reach = useProjectQuery('plugins.reach', useHasPainted() ? { ids: batch } : null).data?.find(
    (one) => one.id === id,
  )
  return (
    <ListRow
      picture={<BundleLogo plugin={plugin} />}
      title={titleOf(plugin)}
      note={dotted(hasNamesake && origin, ...formats.map((format) => FORMAT_LABELS[format]))}
      description={description}
      badges={
        <>
          {hasUpdate && <Badge accent>Update</Badge>}
          {automation === 'held' && <StatusBadge status="needs-setup">Automation held</StatusBadge>}
          <TallyBadges {...(reach ?? { counts, toolCount: plugin.toolCount, isUnrouted: true })} />
          {!!reach?.partsOff && <Badge>{reach.partsOff} off</Badge>}
        </>
      }
      control={
        <Switch
          label={hasNamesake ? `${titleOf(plugin)} from ${origin}` : titleOf(plugin)}
          checked={enabled}
          tabIndex={isSelected ? 0 : -1}
          onChange={(enabled) =>
            project ? switchInProject({ id, enabled, project }) : act('plugins.setEnabled', { id, enabled })
          }
        />
      }
      isSelected={isSelected}
      onSelect={() => selectPlugin(id)}
    />
  )
})
