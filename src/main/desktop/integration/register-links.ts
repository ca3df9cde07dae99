import { execFile } from 'node:child_process'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { app } from 'electron'
import { appFile, PlugboardError, writeFileAtomically } from '../../base'

const DESKTOP_ENTRY = 'plugboard.desktop'
const MIME_TYPE = 'x-scheme-handler/plugboard'

/** Makes this copy of Plugboard the program that opens `plugboard://` links. */
export async function registerLinks(): Promise<void> {
  const args = app.isPackaged ? [] : [app.getAppPath()]
  if (process.platform === 'linux') return registerDesktopEntry([process.execPath, ...args])
  if (!app.setAsDefaultProtocolClient('plugboard', process.execPath, args)) throw refused()
}

/** An unpacked archive has no installer to write this. */
async function registerDesktopEntry(command: string[]): Promise<void> {
  const dataHome = process.env.XDG_DATA_HOME || join(homedir(), '.local/share')
  const lines = [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Plugboard',
    `Exec=${command.map(quoteForExec).join(' ')} %u`,
    `Icon=${appFile('resources/icon.png')}`,
    'Categories=Development;',
    `MimeType=${MIME_TYPE};`,
  ]
  writeFileAtomically(join(dataHome, 'applications', DESKTOP_ENTRY), `${lines.join('\n')}\n`)
  await promisify(execFile)('xdg-mime', ['default', DESKTOP_ENTRY, MIME_TYPE]).catch((cause: unknown) => {
    throw refused('It takes `xdg-mime`, from the package xdg-utils.', cause)
  })
}

/** The Desktop Entry specification escapes twice: within the quotes, and then as a string value. */
function quoteForExec(word: string): string {
  const quoted = `"${word.replace(/["`$\\]/g, '\\$&')}"`
  return quoted.replaceAll('\\', '\\\\').replaceAll('%', '%%')
}

function refused(hint?: string, cause?: unknown): PlugboardError {
  return new PlugboardError('not-registered', 'The system did not let Plugboard take its links.', {
    hint,
    cause,
  })
}
