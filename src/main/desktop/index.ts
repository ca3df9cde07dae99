import { app, Menu } from 'electron'
import { join } from 'node:path'
import { currentHome } from '../store'
import { integrate } from './integration'
import { applyTheme } from './integration/preferences'
import { eventSender, serveCalls } from './ipc'
import { desktopHandlers } from './native/handlers'
import { ServiceHost } from './service-host'
import { bringForward, createWindow } from './window'

const home = currentHome()

// The single-instance lock lives here too, so each state folder has one window.
app.setPath('userData', join(home.dir, 'window'))

if (app.requestSingleInstanceLock()) void start()
else app.quit()

async function start(): Promise<void> {
  const services = new ServiceHost()
  app.once('will-quit', (event) => {
    event.preventDefault()
    void services.stop().then(() => app.exit())
  })
  // Spares Electron building its default menu.
  Menu.setApplicationMenu(null)

  await app.whenReady()
  applyTheme()
  const window = createWindow()
  const send = eventSender(window)
  services.onEvent = send
  app.on('second-instance', () => bringForward(window))
  serveCalls(window, services, { ...desktopHandlers, ...integrate({ window, send, services }) })
}
