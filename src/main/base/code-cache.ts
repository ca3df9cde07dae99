// Compiling is most of a command's time, so V8's compiled code is kept beside the chunks, as Python
// keeps `.pyc` files. Node 20 has no such cache. This file imports nothing of ours: it runs first.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { Script } from 'node:vm'

/** V8 checks only a source's length, so only chunks that are named by their hash are safe to cache. */
const HASHED_CHUNK = /-[\w-]{8}\.cjs$/

/** A gateway may be killed rather than exit, so it saves once it has started. */
const SAVE_AFTER_MS = 2000

/** A file added to a macOS app would break its signature. */
const CAN_SAVE = process.platform !== 'darwin' || !('electron' in process.versions)

type Wrapper = (exports: unknown, require: unknown, module: unknown, file: string, folder: string) => void

export function runWithCodeCache(folder: string, entry: string): void {
  const cacheFolder = join(folder, '.code-cache', `${process.arch}-${process.versions.v8}`)
  const modules = new Map<string, { exports: unknown }>()
  const unsaved = new Map<string, Script>()

  const load = (id: string): unknown => {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- `createRequire` is slower, and this is built as CommonJS
    if (!id.startsWith('./') || !id.endsWith('.cjs')) return require(id)
    const loaded = modules.get(id)
    if (loaded) return loaded.exports

    const filename = folder + sep + id.slice(2)
    const cacheFile = cacheFolder + sep + id.slice(2)
    const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined
    const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`
    const script = new Script(source, { filename, cachedData })
    if (CAN_SAVE && HASHED_CHUNK.test(id) && (!cachedData || script.cachedDataRejected)) {
      if (unsaved.size === 0) saveLater(cacheFolder, unsaved)
      unsaved.set(cacheFile, script)
    }

    const module = { exports: {} }
    modules.set(id, module)
    ;(script.runInThisContext() as Wrapper)(module.exports, requireChunk, module, filename, folder)
    return module.exports
  }
  const requireChunk = Object.assign(load, { resolve: require.resolve })
  load(entry)
}

function saveLater(cacheFolder: string, unsaved: Map<string, Script>): void {
  const saveAll = (): void => {
    process.off('exit', saveAll)
    save(cacheFolder, unsaved)
  }
  process.once('exit', saveAll)
  setTimeout(saveAll, SAVE_AFTER_MS).unref()
}

/** Saved after they have run, scripts hold the functions that were called too. */
function save(cacheFolder: string, unsaved: Map<string, Script>): void {
  try {
    if (unsaved.size > 0) mkdirSync(cacheFolder, { recursive: true })
    for (const [file, script] of unsaved) {
      writeFileSync(`${file}.${process.pid}`, script.createCachedData())
      renameSync(`${file}.${process.pid}`, file)
    }
  } catch {
    // An installation that is read-only runs without the cache.
  }
  unsaved.clear()
}
