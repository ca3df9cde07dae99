import { closeSync, copyFileSync, lstatSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, relative, resolve, sep, win32 } from 'node:path'
import { placeLinks, PlugboardError, type Links } from '../../base'
import { createFile } from '../copy-tree'
import { isLitter } from '../litter'
import { treeBudget } from '../tree-budget'

/**
 * Writes an archive's entries below one folder. No link exists until every file and folder does, so
 * nothing can be written through one.
 */
export class ArchiveWriter {
  private readonly count: (bytes: number) => void
  private readonly links = new Map<string, { name: string; target: string }>()
  private descriptor?: number

  constructor(
    private readonly root: string,
    readonly subject: string,
  ) {
    this.count = treeBudget(subject)
    mkdirSync(root)
  }

  addFolder(name: string): void {
    const path = this.admit(name, 0)
    if (path) mkdirSync(path, { recursive: true })
  }

  /** Its content follows through `write`. */
  addFile(name: string, bytes: number, mode: number): void {
    const path = this.admit(name, bytes)
    if (path) this.descriptor = createFile(path, (mode & 0o111) > 0)
  }

  write(chunk: Buffer): void {
    if (this.descriptor !== undefined) writeFileSync(this.descriptor, chunk)
  }

  addHardLink(name: string, original: string): void {
    const from = this.pathOf(original)
    const stats = statSync(from, { throwIfNoEntry: false })
    const path = this.admit(name, stats?.size ?? 0)
    if (!path) return
    if (!stats?.isFile()) throw this.unsafe(`"${name}" is a hard link to a file that it does not hold`)
    copyFileSync(from, path)
  }

  addLink(name: string, target: string): void {
    const path = this.admit(name, 0)
    if (path && target) this.links.set(path, { name, target })
  }

  finish(): void {
    const links: Links = new Map()
    for (const [path, { name, target }] of this.links) {
      if (lstatSync(path, { throwIfNoEntry: false }))
        throw this.unsafe(`it writes through the link "${name}"`)
      links.set(relative(this.root, path).replaceAll(sep, '/'), target)
    }
    placeLinks(this.root, links, this.count)
  }

  closeFile(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor)
    this.descriptor = undefined
  }

  /** Where the entry goes, with its parent made; undefined for litter. */
  private admit(name: string, bytes: number): string | undefined {
    this.closeFile()
    const path = this.pathOf(name)
    this.count(bytes)
    if (isLitter(name)) return undefined
    mkdirSync(dirname(path), { recursive: true })
    return path
  }

  private pathOf(name: string): string {
    // The Windows rules are the wider ones: they know `/` too.
    if (win32.isAbsolute(name) || name.split(/[\\/]/).includes('..')) {
      throw this.unsafe(`the path "${name}" leads outside it`)
    }
    return resolve(this.root, name)
  }

  private unsafe(why: string): PlugboardError {
    return new PlugboardError('unsafe-archive', `${this.subject} was refused: ${why}.`)
  }
}
