import { ArrowUp, Command, PlugZap } from 'lucide-react'
import type { ReactNode } from 'react'
import { COMMANDS } from '../../shared/commands'
import { counted } from '../../shared/labels'
import { useUpdatable } from '../features/install/updates'
import { shortcutLabel } from '../features/palette/shortcuts'
import { usePalette } from '../features/palette/store'
import { navigate, useNavigation, type ScreenId } from '../places/navigation'
import { Boundary } from '../ui/boundary'
import { useHasPainted } from '../ui/first-paint'
import { lazyView } from '../ui/lazy-view'
import { SCREENS } from './screens'

const ProjectSwitcher = lazyView(() => import('../features/projects/switcher'))
const GatewayCard = lazyView(() => import('./gateway-card'))

const MAIN_SCREENS: ScreenId[] = ['plugins', 'discover', 'tools', 'agents', 'diagnostics']

export function Sidebar(): ReactNode {
  return (
    <nav className="sidebar" aria-label="Screens">
      <div className="brand">
        <PlugZap /> Plugboard
      </div>
      <div className="sidebar-project">
        <Boundary>
          <ProjectSwitcher />
        </Boundary>
      </div>
      {MAIN_SCREENS.map((id) => (
        <ScreenLink key={id} id={id} />
      ))}
      <div className="grow" />
      <Boundary>
        <GatewayCard />
      </Boundary>
      <button type="button" className="screen-link" onClick={() => usePalette.setState({ isOpen: true })}>
        <Command />
        <span className="grow">Palette</span>
        <span className="muted small">{shortcutLabel(COMMANDS.palette.key)}</span>
      </button>
      <ScreenLink id="settings" />
    </nav>
  )
}

function ScreenLink({ id }: { id: ScreenId }): ReactNode {
  const isCurrent = useNavigation(({ screen }) => screen === id)
  const hasPainted = useHasPainted()
  const { icon: Icon, useCount } = SCREENS[id]
  return (
    <button
      type="button"
      className="screen-link"
      aria-current={isCurrent ? 'page' : undefined}
      onClick={() => navigate(id)}
    >
      <Icon />
      <span className="grow">{COMMANDS[id].label}</span>
      {hasPainted && id === 'plugins' && <UpdateCount />}
      {hasPainted && useCount && <Count useCount={useCount} />}
    </button>
  )
}

function UpdateCount(): ReactNode {
  const { size } = useUpdatable()
  if (size === 0) return null
  return (
    <span
      className="update-count"
      role="img"
      aria-label={counted(size, 'update')}
      title={counted(size, 'update')}
    >
      <ArrowUp />
      {size}
    </span>
  )
}

function Count({ useCount }: { useCount: () => number | undefined }): ReactNode {
  return <span className="muted small">{useCount() || ''}</span>
}
