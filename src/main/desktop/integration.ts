import { clipboard, dialog, type BrowserWindow } from 'electron'
import type { CommandId } from '../../shared/commands'
import type { SendEvent } from '../../shared/contract/bridge'
import type { HandlersOf } from '../../shared/contract/calls'
import { TEAM_FILE_NAME } from '../../shared/views/team'
import { currentHome } from '../store'
import { checkIfAllowed, keepChecking } from './integration/daily-check'
import { listenForLinks, takeLink } from './integration/links'
import { showMenu } from './integration/menu'
import { changePreferences, readPreferences } from './integration/preferences'
import { showTray } from './integration/tray'
import type { ServiceHost } from './service-host'
import { bringForward } from './window'

interface Desktop {
  window: BrowserWindow
  send: SendEvent
  services: ServiceHost
}

/** Leaves the start-up to the page: menu and tray are not needed in the first moment. */
const SETTLE_MS = 300

/** Sets up menus, the tray and links, and returns the calls that belong to them. */
export function integrate({ window, send, services }: Desktop): HandlersOf<'integration', BrowserWindow> {
  const run = (command: CommandId): void => {
    bringForward(window)
    send('command', command)
  }
  listenForLinks(() => {
    bringForward(window)
    send('link', undefined)
  })
  // A switch that is turned on before the timer fires starts the gateway itself, or shows why it could not.
  const servedLastTime = readPreferences().servesHttp
  window.webContents.once('did-finish-load', () =>
    setTimeout(() => {
      if (window.isDestroyed()) return
      showMenu(window, run)
      showTray(window, run)
      keepChecking(services)
      const { servesHttp, httpPort } = readPreferences()
      if (servedLastTime && servesHttp) void services.call('settings.serveHttp', { on: true, port: httpPort })
    }, SETTLE_MS),
  )

  return {
    'integration.preferences': readPreferences,
    'integration.setPreferences': (change) => {
      changePreferences(change)
      if (change.checksDaily) checkIfAllowed(services)
    },
    'integration.takeLink': takeLink,
    'integration.registerLinks': async () => (await import('./integration/register-links')).registerLinks(),
    'integration.chooseTeamFile': async () =>
      (await dialog.showSaveDialog(window, { defaultPath: TEAM_FILE_NAME })).filePath || undefined,
    'integration.copyHttpToken': async ({ renew, ...audience }) => {
      const { httpToken } = await import('../services/gateway/http')
      await clipboard.writeText(await httpToken(currentHome(), audience, { renew }))
    },
  }
}
