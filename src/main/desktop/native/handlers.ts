import { clipboard, dialog, shell, type BrowserWindow, type OpenDialogOptions } from 'electron'
import type { HandlersOf } from '../../../shared/contract/calls'
import { PlugboardError } from '../../base'

const PICKERS = {
  folder: { properties: ['openDirectory'] },
  file: { properties: ['openFile'] },
  archive: {
    properties: ['openFile'],
    filters: [{ name: 'Archives', extensions: ['tgz', 'gz', 'tar', 'zip', 'mcpb'] }],
  },
} satisfies Record<string, OpenDialogOptions>

export const desktopHandlers: HandlersOf<'desktop', BrowserWindow> = {
  'desktop.choosePath': async ({ kind }, window) =>
    (await dialog.showOpenDialog(window, PICKERS[kind])).filePaths[0],
  'desktop.openLink': ({ url }) => openLink(url),
  'desktop.showInFolder': ({ path }) => shell.showItemInFolder(path),
  'desktop.copy': ({ text }) => clipboard.writeText(text),
}

/** Any other scheme would let a bundle or a server start a program. */
export async function openLink(url: string): Promise<void> {
  if (!/^https?:\/\//i.test(url)) throw new PlugboardError('invalid-input', 'Only web addresses are opened.')
  await shell.openExternal(url)
}
