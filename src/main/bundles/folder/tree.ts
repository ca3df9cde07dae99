import { readdirSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs'
import { posix, sep } from 'node:path'
import { errorCode, isInside, LIMITS, PlugboardError } from '../../base'

/** A path that needs no normalising, which is otherwise most of the cost of a look-up. */
const PLAIN_PATH = /^\.?[\w-]+([/.][\w-]+)*\/?$/
const MOST_EFFORT = 20 * LIMITS.bundleEntries

export interface TreeNode {
  name: string
  /** From the root, with `/`, as it is spelled on disk. The root's own is `.`. */
  path: string
  /** On disk, with links followed. */
  location: string
  isFolder: boolean
  /** Why it must not be opened: it leads outside the root, or nowhere. */
  fault?: PlugboardError
}

/** A folder's files, listed once each and never past its root. Only links cost more than the listing. */
export class Tree {
  readonly root: TreeNode
  /** Folders that could not be listed, and count as empty. */
  readonly unreadable: TreeNode[] = []
  private readonly boundary: string
  private readonly listings = new Map<string, Map<string, TreeNode>>()
  private readonly foldedListings = new Map<string, Map<string, TreeNode>>()
  private entriesSeen = 0
  /** Steps taken. A few links or repeated paths could otherwise make a small folder endless. */
  protected effort = 0

  /** Links may lead anywhere in `within`, the repository that holds the folder. */
  constructor(folder: string, within?: string) {
    const location = realpathSync.native(folder)
    this.root = { name: '.', path: '.', location, isFolder: true }
    this.boundary = within ? realpathSync.native(within) : location
    this.listing(this.root)
  }

  get isOverLimit(): boolean {
    return this.entriesSeen > LIMITS.bundleEntries || this.effort > MOST_EFFORT
  }

  /** In code-unit order. */
  children(folder: TreeNode): TreeNode[] {
    const listing = this.listing(folder)
    this.effort += listing.size
    return this.isOverLimit ? [] : [...listing.values()]
  }

  /** Letter case counts only where two names differ by nothing else. */
  child(folder: TreeNode, name: string): TreeNode | undefined {
    const listing = this.listing(folder)
    const exact = listing.get(name)
    if (exact || listing.size === 0) return exact
    let folded = this.foldedListings.get(folder.path)
    if (!folded) {
      folded = new Map([...listing.values()].map((node) => [node.name.toLowerCase(), node]))
      this.foldedListings.set(folder.path, folded)
    }
    return folded.get(name.toLowerCase())
  }

  /** What a path names, or the faulty link on the way to it. */
  find(written: string): TreeNode | undefined {
    const path = PLAIN_PATH.test(written) ? written : posix.normalize(written.replaceAll('\\', '/'))
    if (/^(\.\.(\/|$)|\/|~\/|[a-z]:\/)/i.test(path)) {
      return {
        name: posix.basename(path),
        path: written,
        location: '',
        isFolder: false,
        fault: leadsOut(written),
      }
    }
    let node: TreeNode | undefined = this.root
    for (const name of path.split('/')) {
      if (!node || node.fault) break
      if (name !== '.' && name !== '') node = this.child(node, name)
    }
    return node
  }

  /** Everything below a folder but hidden entries and `node_modules`. Each real folder is entered once. */
  *walk(folder: TreeNode, enters: (folder: TreeNode) => boolean = () => true): Generator<TreeNode> {
    const entered = new Set([this.root.location, folder.location])
    const waiting = this.children(folder).reverse()
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node.name.startsWith('.') || node.name === 'node_modules') continue
      yield node
      if (!node.isFolder || entered.has(node.location) || !enters(node)) continue
      entered.add(node.location)
      for (const child of this.children(node).reverse()) waiting.push(child)
    }
  }

  private listing(folder: TreeNode): Map<string, TreeNode> {
    let listing = this.listings.get(folder.path)
    if (listing) return listing
    this.listings.set(folder.path, (listing = new Map<string, TreeNode>()))
    if (!folder.isFolder || this.isOverLimit) return listing

    const entries = this.readFolder(folder)
    this.entriesSeen += entries.length
    if (this.isOverLimit) return listing
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = entry
      const path = folder === this.root ? name : `${folder.path}/${name}`
      const location = folder.location + sep + name
      listing.set(name, {
        name,
        path,
        ...(entry.isSymbolicLink() ? this.follow(location, path) : at(location, entry)),
      })
    }
    return listing
  }

  private readFolder(folder: TreeNode): Dirent[] {
    try {
      return readdirSync(folder.location, { withFileTypes: true })
    } catch (cause) {
      if (folder === this.root) throw cause
      this.unreadable.push(folder)
      return []
    }
  }

  private follow(link: string, path: string): Omit<TreeNode, 'name' | 'path'> {
    let fault: PlugboardError
    try {
      const target = realpathSync.native(link)
      if (isInside(this.boundary, target)) return at(target, statSync(target))
      fault = leadsOut(path)
    } catch (error) {
      const leads = errorCode(error) === 'ELOOP' ? 'back to itself' : 'nowhere'
      fault = new PlugboardError('broken-link', `${path} is a link that leads ${leads}.`)
    }
    return { location: '', isFolder: false, fault }
  }
}

function at(location: string, entry: Dirent | Stats): { location: string; isFolder: boolean } {
  return { location, isFolder: entry.isDirectory() }
}

function leadsOut(path: string): PlugboardError {
  return new PlugboardError('outside-root', `${path} leads outside the folder, so it is not read.`)
}
