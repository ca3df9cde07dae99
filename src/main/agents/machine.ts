import { posix, win32 } from 'node:path'
import { realHome } from '../base'

/** What decides where agents keep their files. */
export interface Machine {
  platform: NodeJS.Platform
  userHome: string
  env: NodeJS.ProcessEnv
}

export function thisMachine(): Machine {
  return { platform: process.platform, userHome: realHome(), env: process.env }
}

export function pathOn({ platform }: Pick<Machine, 'platform'>, ...steps: string[]): string {
  return (platform === 'win32' ? win32 : posix).resolve(...steps)
}

/** A folder in the user's home, unless an agent's own variable moves it. */
export function dotFolder(machine: Machine, name: string, variable?: string): string {
  const moved = variable && machine.env[variable]
  return moved ? expandHome(machine, moved) : pathOn(machine, machine.userHome, name)
}

export function expandHome(machine: Machine, path: string): string {
  return pathOn(
    machine,
    path.replace(/^~(?=$|[\\/])/, () => machine.userHome),
  )
}

/** Where a desktop application keeps its settings. */
export function appFolder(machine: Machine, name: string): string {
  const parents: Partial<Record<NodeJS.Platform, string>> = {
    darwin: dotFolder(machine, 'Library/Application Support'),
    win32: dotFolder(machine, 'AppData/Roaming', 'APPDATA'),
  }
  return pathOn(machine, parents[machine.platform] ?? dotFolder(machine, '.config', 'XDG_CONFIG_HOME'), name)
}

export function filesIn(
  machine: Machine,
  folder: string,
  name: string,
): { folder: string; configFile: string } {
  return { folder, configFile: pathOn(machine, folder, name) }
}
