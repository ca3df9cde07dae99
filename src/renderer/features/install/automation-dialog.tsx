import type { ReactNode } from 'react'
import type { PluginRow } from '../../../shared/views/plugin'
import { act } from '../../bridge/act'
import { useFreshQuery } from '../../bridge/use-fresh-query'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { Loaded } from '../../ui/states'
import { titleOf } from '../bundle/words'
import { Automation } from './automation'

export function AutomationDialog({ plugin, onClose }: { plugin: PluginRow; onClose: () => void }): ReactNode {
  const { id } = plugin
  const query = useFreshQuery('install.automation', { id })
  const switchOn = async (): Promise<void> => {
    if (await act('install.setAutomation', { id, on: true, root: query.data!.root })) onClose()
  }
  return (
    <Dialog
      wide
      title={`Switch on the automation of ${titleOf(plugin)}?`}
      subtitle="You can switch it off again on the plugin’s page."
      onClose={onClose}
      footer={
        <DialogButtons onCancel={onClose} disabled={!query.data} onClick={switchOn}>
          Switch on
        </DialogButtons>
      }
    >
      <Loaded query={query}>
        {(automation) => <Automation name={titleOf(plugin)} automation={automation} isOn={false} />}
      </Loaded>
    </Dialog>
  )
}
