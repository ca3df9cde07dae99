import type { ReactNode } from 'react'
import type { ComponentKind } from '../../../shared/components'
import { KIND_LABELS } from '../../../shared/labels'
import { shownStatus, withoutIdleRoutes } from '../../../shared/reach'
import type { PluginView } from '../../../shared/views/plugin'
import { showPlugin } from '../../places/plugins'
import { useProjectQuery } from '../../places/project'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { FoldedCard } from '../../ui/folded-card'
import { ErrorState } from '../../ui/states'
import { BundleLogo } from '../bundle/bundle-logo'
import { ComponentRow } from '../bundle/component-row'
import { InAgents } from '../bundle/in-agents'
import { titleOf } from '../bundle/words'
import { useRouteActions } from '../install/use-route-actions'
import { RemedyButton } from '../remedies/remedy-button'
import { STATUSES } from './matrix'

export interface Cell {
  id: string
  subject: { kind: ComponentKind } | { agent: string }
}

/** What is behind one cell of the matrix, with each cause and its fix. */
export function CellDialog({ id, subject, onClose }: Cell & { onClose: () => void }): ReactNode {
  const { data: plugin, error } = useProjectQuery('plugins.view', { id })
  if (!plugin) return error && <ErrorState error={error} />
  return (
    <Dialog
      wide
      title={titleOf(plugin)}
      subtitle={'kind' in subject && `Its ${KIND_LABELS[subject.kind]}s`}
      picture={<BundleLogo plugin={plugin} large />}
      onClose={onClose}
      footer={
        <>
          <Button onClick={() => showPlugin(id)}>Show plugin</Button>
          <Button onClick={onClose}>Close</Button>
        </>
      }
    >
      {'kind' in subject ? <OfKind plugin={plugin} {...subject} /> : <InAgent plugin={plugin} {...subject} />}
    </Dialog>
  )
}

function InAgent({ plugin, agent }: { plugin: PluginView; agent: string }): ReactNode {
  const { actionFor, dialog } = useRouteActions(plugin)
  return (
    <>
      <InAgents plugin={plugin} only={agent} actionFor={actionFor} />
      {dialog}
    </>
  )
}

/** Worst first. */
function OfKind({ plugin, kind }: { plugin: PluginView; kind: ComponentKind }): ReactNode {
  const { id, components, agentNames } = plugin
  const openFile = (path: string): void => showPlugin(id, 'files', path)
  return (
    <FoldedCard>
      {components
        .filter((component) => component.kind === kind)
        .map((component) => withoutIdleRoutes(plugin, component))
        .sort((a, b) => STATUSES.indexOf(shownStatus(a)) - STATUSES.indexOf(shownStatus(b)))
        .map((component, index) => {
          const { remedy, serverId } = component
          const fix = remedy && <RemedyButton remedy={remedy} pluginId={id} serverId={serverId} />
          return (
            <ComponentRow
              key={index}
              component={component}
              agentNames={agentNames}
              onOpenFile={openFile}
              actions={fix}
            />
          )
        })}
    </FoldedCard>
  )
}
