import { readFileSync, rmSync } from 'node:fs'
import * as z from 'zod/mini'
import { errorCode, ifExists, isObject, PlugboardError, writeFileAtomically } from '../base'

/** A kind of JSON file that Plugboard writes for itself, as `{ format, data }`. */
interface Kind<Key extends unknown[], Data> {
  path: (...key: Key) => string
  /** Only checks: the data is returned as it was stored, with any keys that the schema does not name. */
  schema: z.ZodMiniType<Data>
  /** Rises where data that was stored before would be misread. A new optional key needs no new version. */
  version: number
  /** Under each earlier version, what makes the next of it. They run on reading; the next write saves the result. */
  migrations?: Record<number, (data: never, ...key: Key) => object>
  /** It can be made again, so it is not flushed to disk, and a version that cannot be migrated is no loss. */
  cache?: boolean
  /** It is large and read several times a command, so the same bytes give the same object, which callers must not change. */
  shared?: boolean
}

const lastRead = new WeakMap<object, { bytes: Buffer; data: unknown }>()

export interface StoredFile<Data> {
  path: string
  /** Undefined where the file does not exist. A damaged file is an error, never an empty one. */
  read(): Data | undefined
  /** A file that is damaged or cannot be opened counts as absent. */
  readIfWhole(): Data | undefined
  /** With `ifChanged`, a file that holds this already is left alone. */
  write(data: Data, options?: { ifChanged?: boolean }): void
  remove(): void
}

/** Declares a kind of stored file. The result gives the file for a key, such as `trustFile(home)`. */
export function storedFile<Key extends unknown[], Data extends object>(
  kind: Kind<Key, Data>,
): (...key: Key) => StoredFile<Data> {
  return (...key) => {
    const path = kind.path(...key)
    return {
      path,
      read: () => read(kind, key),
      readIfWhole() {
        try {
          return read(kind, key)
        } catch (error) {
          // Taken for absent, a newer Plugboard's file would be overwritten.
          if (errorCode(error) === 'newer-store' && !kind.cache) throw error
          return undefined
        }
      },
      write(data, { ifChanged } = {}) {
        const bytes = Buffer.from(JSON.stringify({ format: kind.version, data }))
        if (ifChanged && ifExists(() => readFileSync(path))?.equals(bytes)) return
        writeFileAtomically(path, bytes, { mode: 0o600, durable: !kind.cache })
        if (kind.shared) lastRead.set(kind, { bytes, data })
      },
      remove: () => rmSync(path, { force: true }),
    }
  }
}

/** A schema for an object whose inside is not looked at. */
export const anyObject = <T>(): z.ZodMiniType<T> => z.custom<T>(isObject)

function read<Key extends unknown[], Data>(kind: Kind<Key, Data>, key: Key): Data | undefined {
  const path = kind.path(...key)
  const bytes = ifExists(() => readFileSync(path))
  if (!bytes) return undefined
  const last = lastRead.get(kind)
  if (last?.bytes.equals(bytes)) return last.data as Data
  try {
    const stored = JSON.parse(bytes.toString()) as { format: number; data: unknown }
    if (stored.format > kind.version) throw newerFile(path)
    let { data } = stored
    for (let version = stored.format; version !== kind.version; version++) {
      const migrate = kind.migrations?.[version]
      if (!migrate) throw new Error(`No migration leads on from version ${version}.`)
      data = migrate(data as never, ...key)
    }
    kind.schema.parse(data)
    if (kind.shared && stored.format === kind.version) lastRead.set(kind, { bytes, data })
    return data as Data
  } catch (cause) {
    throw cause instanceof PlugboardError ? cause : damagedFile(path, cause)
  }
}

function newerFile(file: string): PlugboardError {
  return new PlugboardError('newer-store', `${file} was written by a newer Plugboard.`, {
    hint: 'Update Plugboard.',
  })
}

function damagedFile(file: string, cause: unknown): PlugboardError {
  return new PlugboardError('damaged-store', `${file} is damaged.`, {
    hint: 'Run `plugboard doctor --fix`.',
    cause,
  })
}
