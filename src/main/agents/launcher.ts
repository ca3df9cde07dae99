import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { entryCommand, ifExists, writeFileAtomically } from '../base'
import { storedFile, type Home } from '../store'
import type { Command } from '../vendor-hooks'
import { hookLauncherScript, launcherScript, type Installation, type Launcher } from './launcher-script'
import { pathOn } from './machine'

// Agents start a launcher script in the state folder, and not Plugboard itself, so that their settings
// outlive updates and moves. Each run of Plugboard points the launcher at its own installation.

const KEPT_INSTALLATIONS = 3

/** The keychain of a Linux desktop is reached through XDG_RUNTIME_DIR. */
const SESSION_VARIABLES = ['HOME', 'XDG_RUNTIME_DIR']

const variables = z.record(z.string(), z.string())

const recordFile = storedFile<[Home], Launcher>({
  path: (home) => join(home.dir, 'bin', 'launcher.json'),
  version: 1,
  cache: true,
  schema: z.object({
    stateFolder: z.string(),
    installations: z.array(z.object({ command: z.string(), script: z.string(), env: variables })),
    session: variables,
  }),
})

export function launcherFile(home: Home, platform = process.platform, name = 'plugboard'): string {
  return pathOn({ platform }, home.dir, 'bin', platform === 'win32' ? `${name}.cmd` : name)
}

const hookLauncherFile = (home: Home, platform = process.platform): string =>
  launcherFile(home, platform, 'plugboard-hook')

export function gatewayCommand(home: Home, agentId: string, platform = process.platform): Command {
  return commandFor(launcherFile(home, platform), ['gateway', 'serve', '--agent', agentId], platform)
}

export function refreshCommand(home: Home, platform = process.platform): Command {
  return commandFor(launcherFile(home, platform), ['agents', 'refresh', '--then-print'], platform)
}

/** How an agent starts the hook adapter. */
export function hookCommand(home: Home, platform = process.platform): Command {
  return commandFor(hookLauncherFile(home, platform), [], platform)
}

function commandFor(launcher: string, args: string[], platform: NodeJS.Platform): Command {
  // Most clients cannot start a batch file themselves.
  if (platform === 'win32') return { command: 'cmd', args: ['/d', '/c', 'call', launcher, ...args] }
  return { command: launcher, args }
}

/** Points the launcher at this installation, if there is a launcher. It never throws. */
export function refreshLauncher(home: Home): void {
  try {
    if (existsSync(join(home.dir, 'bin'))) writeLauncher(home)
  } catch {
    // The launcher stays as it was, and the next run tries again.
  }
}

export function writeLauncher(home: Home, current = thisInstallation()): void {
  const known = recordFile(home).readIfWhole()
  const others = (known?.installations ?? []).filter(
    ({ command, script }) => command !== current.command || script !== current.script,
  )
  const session = { ...known?.session }
  for (const name of SESSION_VARIABLES) if (process.env[name]) session[name] = process.env[name]

  const installations = [current, ...others].slice(0, KEPT_INSTALLATIONS)
  const launcher: Launcher = { stateFolder: home.dir, installations, session }
  const outdated = Object.entries({
    [launcherFile(home)]: launcherScript(launcher, process.platform),
    [hookLauncherFile(home)]: hookLauncherScript(launcher, process.platform),
  }).filter(([file, script]) => ifExists(() => readFileSync(file, 'utf8')) !== script)
  for (const [file, script] of outdated) writeFileAtomically(file, script, { mode: 0o700 })
  if (outdated.length > 0) recordFile(home).write(launcher)
}

function thisInstallation(): Installation {
  const { command, args, env } = entryCommand('plugboard')
  return { command, script: args[0]!, env }
}
