import type { ReactNode } from 'react'
import type { ComponentKind } from '../../../shared/components'
import { KIND_LABELS } from '../../../shared/labels'
import type { PluginRow } from '../../../shared/views/plugin'
import { useQuery } from '../../bridge/use-query'
import { showPlugin } from '../../places/plugins'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { FoldedCard } from '../../ui/folded-card'
import { Loaded } from '../../ui/states'
import { BundleLogo } from '../bundle/bundle-logo'
import { ComponentRow } from '../bundle/component-row'
import { titleOf } from '../bundle/words'
import { RemedyButton } from '../remedies/remedy-button'
import { STATUSES } from './matrix'

export interface Cell {
  plugin: PluginRow
  kind: ComponentKind
}

/** The components behind one cell of the matrix, worst first, each with its cause and fix. */
export function CellDialog({ plugin, kind, onClose }: Cell & { onClose: () => void }): ReactNode {
  const { id } = plugin
  const openFile = (path: string): void => showPlugin(id, 'files', path)
  return (
    <Dialog
      wide
      title={titleOf(plugin)}
      subtitle={`Its ${KIND_LABELS[kind]}s`}
      picture={<BundleLogo plugin={plugin} large />}
      onClose={onClose}
      footer={
        <>
          <Button onClick={() => showPlugin(id)}>Show plugin</Button>
          <Button onClick={onClose}>Close</Button>
        </>
      }
    >
      <Loaded query={useQuery('plugins.view', { id })}>
        {({ components }) => (
          <FoldedCard>
            {components
              .filter((component) => component.kind === kind)
              .sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status))
              .map((component, index) => {
                const { remedy, serverId, status, path } = component
                const fix = remedy ? (
                  <RemedyButton remedy={remedy} pluginId={id} serverId={serverId} />
                ) : (
                  status === 'broken' && path && <Button onClick={() => openFile(path)}>Open file</Button>
                )
                return <ComponentRow key={index} component={component} onOpenFile={openFile} actions={fix} />
              })}
          </FoldedCard>
        )}
      </Loaded>
    </Dialog>
  )
}
