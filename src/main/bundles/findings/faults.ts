import type { BundleFolder } from '../folder/bundle-folder'
import type { Part } from '../reading'

/** What can be told only once every component is known. */
export function reportFaults(folder: BundleFolder, parts: Part[]): void {
  for (const part of parts) {
    if (!('status' in part) || part.status !== 'broken') continue
    const { name, reason = '', path } = part
    const message = reason.includes(name) ? reason : `"${name}": ${reason}`
    folder.report({ severity: 'error', code: `broken-${part.kind}`, message, path })
  }
  for (const { path } of folder.unreadable)
    folder.warn('unreadable', `The folder ${path} cannot be read.`, path)
  if (parts.length === 0) folder.warn('empty', 'This plugin holds no components.')
}
