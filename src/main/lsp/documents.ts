import { statSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import type { ServerCapabilities } from 'vscode-languageserver-protocol'
import type { Channel } from './channel'
import { linesOf, readSource } from './source-file'

const MOST_OPEN = 32
/** File times are this coarse on some disks, so a younger file can change without a change of stamp. */
const CLOCK_GRAIN_MS = 2000

export interface Document {
  path: string
  uri: string
  version: number
  text: string
  lines: string[]
  stamp?: string
}

/** The files that a server has been given, kept equal to what is on disk. */
export class Documents {
  /** Counts the changes that the server has been told of. */
  changes = 0
  private lastVersion = 0
  private readonly byPath = new Map<string, Document>()

  constructor(
    private readonly channel: Channel,
    private readonly capabilities: ServerCapabilities,
  ) {}

  find(path: string): Document | undefined {
    return this.byPath.get(path)
  }

  paths(): string[] {
    return [...this.byPath.keys()]
  }

  /** Every open file is compared, since the answer about one depends on the others. */
  refresh(): void {
    for (const document of this.byPath.values()) {
      try {
        this.update(document)
      } catch {
        this.close(document.path)
      }
    }
  }

  open(path: string, languageId: string): Document {
    let document = this.byPath.get(path)
    if (!document) {
      const stamp = settledStamp(path)
      const text = readSource(path)
      const { href: uri } = pathToFileURL(path)
      const version = ++this.lastVersion
      document = { path, uri, version, text, lines: linesOf(text), stamp }
      this.channel.notify('textDocument/didOpen', { textDocument: { uri, languageId, version, text } })
    }
    // A map keeps its order, so the file that was used longest ago comes first.
    this.byPath.delete(path)
    this.byPath.set(path, document)
    return document
  }

  close(path: string): void {
    const uri = this.byPath.get(path)?.uri
    if (!uri) return
    this.byPath.delete(path)
    this.changes++
    this.channel.notify('textDocument/didClose', { textDocument: { uri } })
  }

  /** Each open file costs the server memory, and every question a look at the disk. */
  closeOldest(): void {
    while (this.byPath.size > MOST_OPEN) this.close(this.byPath.keys().next().value!)
  }

  private update(document: Document): void {
    const stamp = settledStamp(document.path)
    if (stamp && stamp === document.stamp) return
    document.stamp = stamp
    const text = readSource(document.path)
    if (text === document.text) return

    const { uri } = document
    const version = ++this.lastVersion
    Object.assign(document, { version, text, lines: linesOf(text) })
    this.changes++
    this.channel.notify('textDocument/didChange', {
      textDocument: { uri, version },
      contentChanges: [{ text }],
    })
    const sync = this.capabilities.textDocumentSync
    const save = typeof sync === 'object' && sync.save
    // Some servers run their full check only on a save.
    if (save)
      this.channel.notify('textDocument/didSave', {
        textDocument: { uri },
        text: save !== true && save.includeText ? text : undefined,
      })
  }
}

/** Undefined while the file is too young for its stamp to be trusted. */
function settledStamp(path: string): string | undefined {
  const { ino, size, ctimeMs, mtimeMs } = statSync(path)
  return Date.now() - ctimeMs < CLOCK_GRAIN_MS ? undefined : `${ino} ${size} ${ctimeMs} ${mtimeMs}`
}
