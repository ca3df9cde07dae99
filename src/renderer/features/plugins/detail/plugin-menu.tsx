import { FolderOpen, RefreshCw, Trash, Trash2, UserPlus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { PluginRow } from '../../../../shared/views/plugin'
import { act, actFor } from '../../../bridge/act'
import { openReview } from '../../../places/install'
import { showPlugin } from '../../../places/plugins'
import { Button } from '../../../ui/button'
import { Dialog } from '../../../ui/dialog'
import { Menu } from '../../../ui/menu'
import { toast } from '../../../ui/toasts'
import { titleOf } from '../../bundle/words'
import { InstanceDialog } from './instance-dialog'

const UNDO_OFFERED_MS = 5 * 60_000

export function PluginMenu({ plugin }: { plugin: PluginRow }): ReactNode {
  const { id, root, linked, pinned } = plugin
  const [isPurging, setPurging] = useState(false)
  const [isAdding, setAdding] = useState(false)
  const close = (): void => setPurging(false)

  return (
    <>
      <Menu
        label="More actions"
        items={[
          !linked &&
            !pinned && {
              label: 'Check for an update',
              icon: RefreshCw,
              onSelect: () => openReview({ update: [id] }),
            },
          { label: 'Add another account…', icon: UserPlus, onSelect: () => setAdding(true) },
          {
            label: 'Show in folder',
            icon: FolderOpen,
            onSelect: () => act('desktop.showInFolder', { path: root }),
          },
          { label: 'Uninstall', icon: Trash, danger: true, onSelect: () => uninstall(plugin, false) },
          {
            label: 'Uninstall and delete data…',
            icon: Trash2,
            danger: true,
            onSelect: () => setPurging(true),
          },
        ]}
      />
      {isAdding && <InstanceDialog plugin={plugin} onClose={() => setAdding(false)} />}
      {isPurging && (
        <Dialog
          title={`Delete ${titleOf(plugin)} and its data?`}
          onClose={close}
          footer={
            <>
              <Button onClick={close}>Cancel</Button>
              <Button variant="danger" onClick={() => uninstall(plugin, true).then(close)}>
                Delete
              </Button>
            </>
          }
        >
          <p>
            Whatever it has saved, and the secrets that you gave it, are deleted too. This cannot be undone.
          </p>
        </Dialog>
      )}
    </>
  )
}

async function uninstall(plugin: PluginRow, purge: boolean): Promise<void> {
  const { id } = plugin
  const removal = await actFor('install.remove', { id, purge })
  if (!removal) return
  const { undoable, neededBy, setAside } = removal.value
  const undo = async (): Promise<void> => {
    if (await act('install.undoRemove', { id })) showPlugin(id)
  }
  const warning = neededBy.length > 0 ? ` It is a dependency of ${neededBy.join(', ')}.` : ''
  toast(
    `Uninstalled ${titleOf(plugin)}.${warning}${setAside ? ` Its edited files are in ${setAside}` : ''}`,
    undoable ? { label: 'Undo', run: undo, offeredMs: UNDO_OFFERED_MS } : undefined,
  )
}
