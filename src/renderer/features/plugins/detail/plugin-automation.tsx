import type { ReactNode } from 'react'
import type { PluginRow } from '../../../../shared/views/plugin'
import { act } from '../../../bridge/act'
import { useQuery } from '../../../bridge/use-query'
import { titleOf } from '../../bundle/words'
import { Automation } from '../../install/automation'

export function PluginAutomation({ plugin }: { plugin: PluginRow }): ReactNode {
  const { id } = plugin
  const { data } = useQuery('install.automation', plugin.automation === 'none' ? null : { id })
  return (
    data && (
      <Automation
        folds
        name={titleOf(plugin)}
        automation={data}
        isOn={data.state === 'on'}
        onSwitch={(on) => act('install.setAutomation', { id, on, root: data.root })}
      />
    )
  )
}
