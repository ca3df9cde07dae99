import { ipcMain, type BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron'
import { CHANNELS, type Outcome, type SendEvent } from '../../shared/contract/bridge'
import { CALLS, type CallName, type HandlersOf } from '../../shared/contract/calls'
import { describeError, PlugboardError, validate } from '../base'
import type { ServiceHost } from './service-host'

/** The calls that need Electron. All others go to the services' thread. */
type NativeHandlers = HandlersOf<'desktop' | 'integration', BrowserWindow>

export function serveCalls(window: BrowserWindow, services: ServiceHost, native: NativeHandlers): void {
  const isOurPage = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    !window.isDestroyed() && senderFrame === window.webContents.mainFrame

  async function answer(callId: string, name: string, payload: unknown): Promise<Outcome> {
    if (!isCallName(name)) throw new PlugboardError('unknown-call', `There is no call named ${name}.`)
    const input = validate<unknown>(CALLS[name].input, payload, 'What was entered')
    if (!(name in native)) return services.call(name, input, callId)
    const handle = native[name as keyof NativeHandlers] as (input: unknown, window: BrowserWindow) => unknown
    return { json: JSON.stringify(await handle(input, window)) }
  }

  ipcMain.handle(CHANNELS.call, (event, callId: unknown, name: unknown, payload: unknown) => {
    if (!isOurPage(event)) throw new Error('Only the Plugboard window may call.')
    return answer(String(callId), String(name), payload).catch((error) => ({ error: describeError(error) }))
  })
  ipcMain.on(CHANNELS.cancel, (event, callId: unknown) => {
    if (isOurPage(event)) services.cancel(String(callId))
  })
}

export function eventSender(window: BrowserWindow): SendEvent {
  return (name, payload) => {
    if (!window.isDestroyed()) window.webContents.send(CHANNELS.event, name, payload)
  }
}

function isCallName(name: string): name is CallName {
  return Object.hasOwn(CALLS, name)
}
