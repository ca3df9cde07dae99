import { sha256 } from './hash'

/** A readable file name for a server or plugin id that no other id shares, even where case is ignored. */
export function fileNameOf(id: string): string {
  return `${id.replace(/[^\w@-]+/g, '_').slice(0, 80)}-${sha256(id).slice(0, 8)}`
}
