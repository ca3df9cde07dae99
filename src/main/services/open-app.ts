import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { appFile, PlugboardError, within } from '../base'

const SANDBOX_FAILS_WITHIN_MS = 2000

interface ElectronRuntime {
  findElectron: () => string
  hasDisplay: boolean
  sandboxFlags: string[]
  sandboxRemedy: (electron: string) => string | undefined
}

/** Starts the window in a process of its own, which outlives this one. */
export async function openApp(): Promise<{ pid?: number }> {
  const script = appFile('scripts/electron-runtime.js')
  const { findElectron, hasDisplay, sandboxFlags, sandboxRemedy } = createRequire(script)(
    script,
  ) as ElectronRuntime
  if (!hasDisplay) {
    throw new PlugboardError('no-display', 'There is no display, so the window cannot open.', {
      hint: 'The command line does the same job: see `plugboard --help`.',
    })
  }
  // The packaged app runs its command line on its own Electron.
  const electron = 'electron' in process.versions ? process.execPath : findElectron()
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  const window = spawn(electron, [appFile('.'), ...sandboxFlags], { env, detached: true, stdio: 'ignore' })
  await once(window, 'spawn')
  const remedy = sandboxRemedy(electron)
  // An AppArmor profile may still allow the sandbox, so only Electron's own failure tells.
  if (remedy && (await within(SANDBOX_FAILS_WITHIN_MS, once(window, 'exit'))) && window.exitCode !== 0) {
    throw new PlugboardError('start-failed', 'The window could not open.', { hint: remedy })
  }
  window.unref()
  return { pid: window.pid }
}
