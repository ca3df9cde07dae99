// OpenClaw's own packages: native plugins, and hook packs that come without a plugin around them.
import { parseJson5, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import { handlerIn, readHookPacks } from '../parts/hook-packs'
import { declared, defaults } from '../parts/locate'
import { notRun } from '../parts/not-run'
import { readServers } from '../parts/servers'
import { readSkills } from '../parts/skills'
import type { FormatAdapter, Manifest, Part, Reading } from '../reading'
import { defined, objectOf, textOf, textsOf } from '../values'
import { readClaudeWithEntry } from './entry'

const NATIVE_MANIFEST = 'openclaw.plugin.json'

const USUAL_ENTRY_POINTS = ['index.ts', 'index.js', 'index.mjs', 'index.cjs']

export const native: FormatAdapter = { manifest: NATIVE_MANIFEST, read: readNative, isDecisive: true }

export const hookPackage: FormatAdapter = {
  manifest: 'package.json',
  read(folder, { earlier, entry }) {
    const manifest = hookPackageManifest(folder)
    return manifest && readClaudeWithEntry(folder, { ...manifest, isSecondary: earlier.length > 0 }, entry)
  },
}

function readNative(folder: BundleFolder): Reading | undefined {
  const file = folder.find(NATIVE_MANIFEST)
  const npm = readPackage(folder)
  const extensions = textsOf(npm.values.extensions)
  if (!file && extensions.length === 0) return undefined

  const { id, name, ...written } = file ? folder.json(file, parseJson5) : {}
  const manifest = {
    path: file?.path ?? npm.path,
    values: { ...npm.values, ...written, ...defined({ name: id, displayName: name }) },
  }
  const entryPoints =
    extensions.length > 0 ? extensions : defaults(folder, ...USUAL_ENTRY_POINTS).map(({ path }) => path)
  const parts = [
    ...readSkills(folder, declared(folder, manifest, 'skills'), { recursive: true }),
    ...readServers(folder, 'mcp', [], manifest),
    ...entryPoints.map((path) => notRun('native-code', path, folder.usable(folder.find(path))?.path)),
    ...readHookPacks(folder, declared(folder, manifest, 'hooks')).map(asNativeCode),
  ]
  if (parts.length === 0) parts.push(notRun('native-code', textOf(id) ?? folder.name, manifest.path))
  const unread = folder
    .children(folder.root)
    .flatMap(({ name }) => (/^\.\w+-plugin$/.test(name) ? `${name}/` : []))
  const message = `This is an OpenClaw plugin, so its other manifests are not read: ${unread.join(', ')}`
  if (unread.length > 0) folder.report({ severity: 'info', code: 'native-first', message })
  return { format: 'native', manifest, parts, shutsOut: 'formats' }
}

/** A manifest for a package that lists packs under `openclaw.hooks`, or is one pack itself. */
function hookPackageManifest(folder: BundleFolder): Manifest | undefined {
  const { path, values } = readPackage(folder)
  const isOnePack = folder.find('HOOK.md') && handlerIn(folder, folder.root)
  const hooks = values.hooks ?? (isOnePack ? '.' : undefined)
  return hooks === undefined ? undefined : { path, values: { ...values, hooks } }
}

function asNativeCode(part: Part): Part {
  if (!('pack' in part)) return part
  const { name, path, description } = part.pack
  return {
    ...notRun('native-code', name, path, description),
    kind: 'hook-pack',
    reason: 'Only OpenClaw can run this code.',
  }
}

/** Any bundle may hold a `package.json`; one that cannot be read just says nothing. */
function readPackage(folder: BundleFolder): Manifest {
  const file = folder.find('package.json')
  let written: JsonObject
  try {
    written = file ? folder.json(file) : {}
  } catch {
    written = {}
  }
  const { version, description, author, homepage, license, keywords } = written
  const { extensions, hooks } = objectOf(written.openclaw)
  const name = textOf(written.name)?.replace(/^@.*\//, '')
  return {
    path: 'package.json',
    values: { name, version, description, author, homepage, license, keywords, extensions, hooks },
  }
}
