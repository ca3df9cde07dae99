import { ListRestart, LogOut, ScrollText } from 'lucide-react'
import type { ReactNode } from 'react'
import { act } from '../../../bridge/act'
import { usePlugins } from '../../../places/plugins'
import { useProjectQuery } from '../../../places/project'
import { dotted } from '../../../ui/format'
import { Menu } from '../../../ui/menu'
import { ComponentRow, type ComponentRowProps } from '../../bundle/component-row'
import { useLiveServer } from '../../remedies/live-state'
import { probe, useProbing } from '../../remedies/probing'
import { ToolRows } from './tool-rows'

interface ServerRowProps extends ComponentRowProps {
  pluginId: string
  serverId: string
  isOn: boolean
}

export function ServerRow({ pluginId, serverId, isOn, actions, ...row }: ServerRowProps): ReactNode {
  const { kind, name, status, url, tools } = row.component
  const isMcp = kind === 'mcp'
  const details = useProjectQuery('servers.ofPlugin', isMcp ? { id: pluginId } : null).data?.find(
    ({ id }) => id === serverId,
  )
  const isProbing = useProbing(({ ids }) => isMcp && (ids.includes(pluginId) || ids.includes(serverId)))
  const live = useLiveServer(serverId)

  const atRest = status === 'works' && `idle, ${url ? 'connects' : 'starts'} on first use`
  const state = !isOn ? 'off' : isProbing ? 'asking for its tools…' : (live.words ?? atRest)
  const caveat = [row.component.caveat, ...(details?.diagnostics ?? []).map(({ message }) => message)]
    .filter(Boolean)
    .join(' ')

  return (
    <ComponentRow
      {...row}
      component={{ ...row.component, caveat }}
      state={dotted(state, details?.signedIn && 'signed in')}
      actions={
        <>
          <Menu
            label={`Actions for ${name}`}
            items={[
              ...live.items,
              isMcp &&
                isOn && { label: 'Ask for its tools', icon: ListRestart, onSelect: () => probe([serverId]) },
              { label: 'Show log', icon: ScrollText, onSelect: () => usePlugins.setState({ tab: 'logs' }) },
              !!(details?.signedIn ?? details?.signInExpired) && {
                label: 'Sign out',
                icon: LogOut,
                onSelect: () => act('servers.signOut', { id: serverId }),
              },
            ]}
          />
          {!isProbing && actions}
        </>
      }
      below={tools?.length ? <ToolRows server={name} names={tools} tools={details?.tools} /> : undefined}
    />
  )
}
