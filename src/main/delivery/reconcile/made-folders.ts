import { existsSync, rmdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { portablePath } from '../../base'

/** The folders that we made on the way to ours. Agents are found by their folders, so each must go when it empties. */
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

  prune(folder: string): void {
    if (!this.folders.has(portablePath(folder))) return
    // One in a project that has moved is found again by its new path.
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
