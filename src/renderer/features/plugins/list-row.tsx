import { memo } from 'react'
import { FORMAT_LABELS } from '../../../shared/labels'
import type { PluginRow } from '../../../shared/views/plugin'
import { act } from '../../bridge/act'
import { selectPlugin } from '../../places/plugins'
import { Badge } from '../../ui/badge'
import { dotted } from '../../ui/format'
import { ListRow } from '../../ui/list-row'
import { Switch } from '../../ui/switch'
import { BundleLogo } from '../bundle/bundle-logo'
import { TallyBadges } from '../bundle/tally-badges'
import { titleOf } from '../bundle/words'

export const PluginListRow = memo(function PluginListRow({
  plugin,
  isSelected,
  hasNamesake,
  hasUpdate,
}: {
  plugin: PluginRow
  isSelected: boolean
  hasNamesake: boolean
  hasUpdate: boolean
}) {
  const { id, origin, formats, description, counts, toolCount, enabled } = plugin
  return (
    <ListRow
      picture={<BundleLogo plugin={plugin} />}
      title={titleOf(plugin)}
      note={dotted(hasNamesake && origin, ...formats.map((format) => FORMAT_LABELS[format]))}
      description={description}
      badges={
        <>
          {hasUpdate && <Badge accent>Update</Badge>}
          <TallyBadges counts={counts} toolCount={toolCount} />
        </>
      }
      control={
        <Switch
          label={hasNamesake ? `${titleOf(plugin)} from ${origin}` : titleOf(plugin)}
          checked={enabled}
          tabIndex={isSelected ? 0 : -1}
          onChange={(enabled) => act('plugins.setEnabled', { id, enabled })}
        />
      }
      isSelected={isSelected}
      onSelect={() => selectPlugin(id)}
    />
  )
})
