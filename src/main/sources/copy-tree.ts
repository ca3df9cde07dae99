import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { sep } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { placeLinks, type Links } from '../base'
import { fingerprintFile, fingerprintLink, type Fingerprints } from '../store'
import type { TreeEntry } from './model'
import { treeBudget } from './tree-budget'

const ENTRIES_BETWEEN_GAPS = 200

/** The fingerprints that a copy would have. */
export function fingerprintTree(entries: TreeEntry[], signal?: AbortSignal): Promise<Fingerprints> {
  return eachEntry(entries, signal, (entry) => {
    if (entry.kind === 'folder') return undefined
    return entry.kind === 'link'
      ? fingerprintLink(entry.target)
      : fingerprintFile(entry.from, entry.executable)
  })
}

/** Makes `destination` and fills it. The fingerprints are of the very bytes that were written. */
export async function copyTree(
  entries: TreeEntry[],
  destination: string,
  signal?: AbortSignal,
): Promise<Fingerprints> {
  mkdirSync(destination)
  const links: Links = new Map()
  const files = await eachEntry(entries, signal, (entry) => {
    const to = destination + sep + entry.path
    if (entry.kind === 'folder') return void mkdirSync(to)
    if (entry.kind === 'file') return copyFile(entry.from, to, entry.executable)
    links.set(entry.path, entry.target)
    return fingerprintLink(entry.target)
  })
  placeLinks(destination, links, treeBudget('The plugin, with a copy in place of each link,'))
  return files
}

async function eachEntry(
  entries: TreeEntry[],
  signal: AbortSignal | undefined,
  fingerprintOf: (entry: TreeEntry) => string | undefined,
): Promise<Fingerprints> {
  const files: Fingerprints = []
  // Links come last in a content hash.
  const ordered = entries.toSorted((a, b) => Number(a.kind === 'link') - Number(b.kind === 'link'))
  for (const [index, entry] of ordered.entries()) {
    // The work is synchronous, which is faster, so a cancel needs a gap to get through.
    if (index % ENTRIES_BETWEEN_GAPS === 0) await setImmediate(undefined, { signal })
    const fingerprint = fingerprintOf(entry)
    if (fingerprint) files.push([entry.path, fingerprint])
  }
  return files
}

export function createFile(path: string, executable: boolean): number {
  return openSync(path, 'w', executable ? 0o755 : 0o644)
}

function copyFile(from: string, to: string, executable: boolean): string {
  const descriptor = createFile(to, executable)
  try {
    return fingerprintFile(from, executable, (chunk) => writeFileSync(descriptor, chunk))
  } finally {
    closeSync(descriptor)
  }
}
