import { readdirSync } from 'node:fs'
import { extname, join } from 'node:path'
import { errorCode, LIMITS, readBytes, readText, redactBundleFile, resolveInside } from '../../base'

const UNLISTED_FOLDERS = new Set(['.git', 'node_modules'])

const IMAGE_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.svg', 'image/svg+xml'],
  ['.ico', 'image/x-icon'],
])

/** Paths of a bundle's files, sorted. Links are listed but not followed. */
export function listBundleFiles(root: string, folder = ''): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => !UNLISTED_FOLDERS.has(name))
    .flatMap((entry) =>
      entry.isDirectory() ? listBundleFiles(root, `${folder}${entry.name}/`) : folder + entry.name,
    )
    .sort()
}

/** The text of a file, or undefined for a binary one. */
export function readBundleFile(root: string, path: string): string | undefined {
  try {
    return redactBundleFile(path, readText(resolveInside(root, path), LIMITS.markdownBytes, path))
  } catch (error) {
    if (errorCode(error) === 'not-utf8') return undefined
    throw error
  }
}

/** An image as a `data:` URL, or undefined where it cannot be shown. */
export function readLogo(root: string, path: string): string | undefined {
  const type = IMAGE_TYPES.get(extname(path).toLowerCase())
  try {
    return (
      type &&
      `data:${type};base64,${readBytes(resolveInside(root, path), LIMITS.markdownBytes).toString('base64')}`
    )
  } catch {
    return undefined
  }
}
