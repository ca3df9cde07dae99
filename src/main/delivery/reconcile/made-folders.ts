import { existsSync, rmdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { portablePath } from '../../base'

/**
 * The parent folders that we created. Each is removed once it is empty, since an agent counts as installed
 * while its folder exists.
 */
export class MadeFolders {
  private readonly folders: Set<string>

  constructor(portable: string[]) {
    this.folders = new Set(portable)
  }

  list(): string[] {
    return [...this.folders]
  }

  /** Notes the folder and those above it, as far as they are missing. Says whether any is. */
  willMake(folder: string): boolean {
    if (existsSync(folder) || folder === dirname(folder)) return false
    this.folders.add(portablePath(folder))
    this.willMake(dirname(folder))
    return true
  }

  /** Removes the folder and then those above it, as far as we made them and they are empty. */
  prune(folder: string): void {
    if (!this.folders.has(portablePath(folder))) return
    // Its project may have moved, so it stays on the list for `relocate` to give it its new path.
    if (!existsSync(dirname(folder)) && !this.folders.has(portablePath(dirname(folder)))) return
    try {
      rmdirSync(folder)
    } catch {
      // It still holds something, and so does every folder above it.
      if (existsSync(folder)) return
    }
    this.folders.delete(portablePath(folder))
    this.prune(dirname(folder))
  }
}
