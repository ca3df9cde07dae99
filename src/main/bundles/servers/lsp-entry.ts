import * as z from 'zod/mini'
import { PlugboardError } from '../../base'
import type { LspServer } from '../model'
import { defined, textOf } from '../values'
import { amount, flag, invalidServer, milliseconds, programFields, readFields, text, textMap } from './fields'

const entrySchema = z.looseObject({
  ...programFields,
  transport: text,
  extensionToLanguage: textMap,
  /** Copilot's name for `extensionToLanguage`. */
  fileExtensions: textMap,
  workspaceFolder: text,
  startupTimeout: amount,
  requestTimeout: amount,
  requestTimeoutMs: amount,
  shutdownTimeout: amount,
  restartOnCrash: flag,
  maxRestarts: amount,
})

/** Throws `invalid-server`, or `unsupported-transport` for anything but stdio. */
export function readLspEntry(name: string, raw: unknown): LspServer {
  const subject = `Language server "${name}"`
  const entry = readFields(entrySchema, raw, subject)
  const transport = entry.transport ?? (entry.url && !entry.command ? 'network' : 'stdio')
  if (transport.toLowerCase() !== 'stdio') {
    throw new PlugboardError(
      'unsupported-transport',
      `${subject} uses a ${transport} connection. Plugboard runs language servers over stdio only.`,
    )
  }
  const command = textOf(entry.command)
  if (!command) throw invalidServer(`${subject} has no command.`)
  const languages = Object.entries(entry.extensionToLanguage ?? entry.fileExtensions ?? {})
  if (languages.length === 0) {
    throw invalidServer(
      `${subject} does not say which files it serves.`,
      'Add "extensionToLanguage", such as {".go": "go"}.',
    )
  }
  return defined({
    name,
    description: textOf(entry.description),
    command,
    args: entry.args ?? [],
    env: entry.env ?? {},
    cwd: textOf(entry.cwd),
    extensionToLanguage: Object.fromEntries(
      languages.flatMap(([written, language]) => fileKeys(written).map((key) => [key, language])),
    ),
    workspaceFolder: textOf(entry.workspaceFolder),
    initializationOptions: entry.initializationOptions,
    settings: entry.settings,
    startupTimeoutMs: milliseconds(entry.startupTimeout),
    requestTimeoutMs: milliseconds(entry.requestTimeout ?? entry.requestTimeoutMs),
    shutdownTimeoutMs: milliseconds(entry.shutdownTimeout),
    maxRestarts: entry.restartOnCrash === false ? 0 : entry.maxRestarts,
    disabled: entry.enabled === false || entry.disabled || undefined,
  })
}

/** Without its dot, `go` is an extension. `Dockerfile` or `go.mod` can be a whole name too. */
function fileKeys(written: string): string[] {
  const key = written.replace(/^\*\*\//, '')
  const extension = key.toLowerCase().replace(/^\*?\.?/, '.')
  return /^[*.]|^[a-z\d]{1,4}$/.test(key) ? [extension] : [key.toLowerCase(), extension]
}
