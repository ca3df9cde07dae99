import { join } from 'node:path'
import { app, BrowserWindow, nativeTheme } from 'electron'
import { appFile } from '../base'
import { rememberBounds, savedBounds } from './native/bounds'

const AFTER_START_MS = 300

export function createWindow(): BrowserWindow {
  const { maximized, ...bounds } = savedBounds()
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 900,
    minHeight: 600,
    title: 'Plugboard',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#151516' : '#ffffff',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      // Its dictionaries would be downloaded.
      spellcheck: false,
    },
  })
  if (maximized) window.maximize()
  rememberBounds(window)
  confine(window)
  window.webContents.once('did-finish-load', () => {
    if (process.platform !== 'darwin') setTimeout(showIcon, AFTER_START_MS, window)
    // Only a page that has loaded once is worth loading again.
    window.webContents.on('render-process-gone', (_, { reason }) => {
      if (reason !== 'clean-exit') setImmediate(() => window.reload())
    })
  })

  const developmentServer = !app.isPackaged && process.env.ELECTRON_RENDERER_URL
  if (developmentServer) void window.loadURL(developmentServer)
  else void window.loadFile(join(import.meta.dirname, '../renderer/index.html'))
  return window
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore()
  window.show()
}

/** Not for macOS, which takes the icon from the app's bundle. */
function showIcon(window: BrowserWindow): void {
  if (!window.isDestroyed()) window.setIcon(appFile('resources/icon.png'))
}

function confine({ webContents }: BrowserWindow): void {
  webContents.on('will-navigate', (event) => event.preventDefault())
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.session.setPermissionRequestHandler((_page, _permission, grant) => grant(false))
  webContents.session.setPermissionCheckHandler(() => false)
}
