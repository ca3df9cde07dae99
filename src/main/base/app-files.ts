import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import manifest from '../../../package.json' with { type: 'json' }

export const APP_VERSION = manifest.version

/** A file shipped with Plugboard, such as `resources/starter`. */
export function appFile(path: string): string {
  let folder = import.meta.dirname
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder)
  return join(folder, path)
}

/** How to start the program built from `NAME.entry.ts`, on Node or on the app's Electron. */
export function entryCommand(name: string): { command: string; args: string[]; env: Record<string, string> } {
  return {
    command: process.execPath,
    args: [appFile(`out/cli/${name}.cjs`)],
    env: 'electron' in process.versions ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  }
}
