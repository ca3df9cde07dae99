import './app.css'
import type { ReactNode } from 'react'
import { COMMANDS } from '../../shared/commands'
import { Installer } from '../features/install/installer'
import { useNavigation } from '../places/navigation'
import { Boundary } from '../ui/boundary'
import { lazyView } from '../ui/lazy-view'
import { Toasts } from '../ui/toasts'
import { SCREENS } from './screens'
import { Sidebar } from './sidebar'

const Palette = lazyView(() => import('../features/palette/palette'))

export function App(): ReactNode {
  const { screen } = useNavigation()
  const { View } = SCREENS[screen]
  return (
    <div className="app">
      <Sidebar />
      <main>
        <h1 className="visually-hidden">{COMMANDS[screen].label}</h1>
        <Boundary key={screen}>
          <View />
        </Boundary>
      </main>
      <Boundary>
        <Palette />
      </Boundary>
      <Boundary>
        <Installer />
      </Boundary>
      <Toasts />
    </div>
  )
}
