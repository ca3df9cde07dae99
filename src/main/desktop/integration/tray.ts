import { app, Menu, nativeImage, Tray, type BrowserWindow } from 'electron'
import { appFile } from '../../base'
import { bringForward } from '../window'
import { commandItems, SEPARATOR, type RunCommand } from './menu'
import { readPreferences } from './preferences'

export function showTray(window: BrowserWindow, run: RunCommand): void {
  const size = process.platform === 'darwin' ? 18 : 32
  const tray = new Tray(nativeImage.createFromPath(appFile('resources/icon.png')).resize({ width: size }))
  const open = (): void => bringForward(window)
  tray.setToolTip('Plugboard')
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: 'Open Plugboard', click: open },
      SEPARATOR,
      ...commandItems(run, 'install', 'diagnostics', 'restartGateways'),
      SEPARATOR,
      { role: 'quit' },
    ]),
  )
  tray.on('click', open)
  app.on('activate', open)

  let isQuitting = false
  app.once('before-quit', () => (isQuitting = true))
  window.on('close', (event) => {
    if (isQuitting || !readPreferences().staysInTray) return tray.destroy()
    event.preventDefault()
    window.hide()
  })
}
