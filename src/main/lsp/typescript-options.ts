import { existsSync, realpathSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { isObject } from '../base'
import type { LspServer } from '../bundles'
import { SetupNeeded } from '../launch'
import { findProgram, type ChildCommand } from '../processes'
import { runs } from './habits'

const PROGRAM = 'typescript-language-server'
const TSSERVER = 'typescript/lib/tsserver.js'
/** Where it looks for a project's TypeScript, from the root upward. */
const PROJECT_FOLDERS = ['node_modules', '.vscode/pnpify', '.yarn/sdks', '.pnpm/sdks']

/**
 * Left to itself, typescript-language-server answers from a single file until the project has loaded,
 * runs npm to fetch type packages, and runs whatever the project calls TypeScript. The entry's own options win.
 */
export function withTypeScriptDefaults(spec: LspServer, launch: ChildCommand, root: string): unknown {
  const { initializationOptions } = spec
  if (!runs(spec, PROGRAM)) return initializationOptions
  const options = isObject(initializationOptions) ? initializationOptions : {}
  const { path = machinesTsserver(launch), ...more } = isObject(options.tsserver) ? options.tsserver : {}
  const projects = !path && tsserverAbove(root, PROJECT_FOLDERS)
  if (projects) {
    throw new SetupNeeded(
      { action: 'install-program', program: 'tsserver' },
      `${PROGRAM} has no TypeScript of its own, and a project's is not run unasked.`,
      `Run \`npm install -g typescript@6\`. To run ${projects} instead, name it as initializationOptions.tsserver.path in the server's settings.`,
    )
  }
  const tsserver = { useSyntaxServer: 'never', path, ...more }
  return { disableAutomaticTypingAcquisition: true, ...options, tsserver }
}

/** The one installed with the server, else the one on the PATH. TypeScript 7 has none. */
function machinesTsserver({ command, args, env, cwd }: ChildCommand): string | undefined {
  const server = [command, ...args].find((word) => word.includes(PROGRAM) && isAbsolute(word))
  return [server, findProgram('tsserver', { path: env.PATH ?? '', cwd })]
    .map((program) => program && tsserverAbove(dirname(realpathSync.native(program)), ['node_modules']))
    .find(Boolean)
}

function tsserverAbove(folder: string, within: string[]): string | undefined {
  const found = within.map((name) => join(folder, name, TSSERVER)).find(existsSync)
  return found ?? (dirname(folder) === folder ? undefined : tsserverAbove(dirname(folder), within))
}
