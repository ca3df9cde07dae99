import { splitCommandLine } from '../../../shared/command-line'

export interface ServerForm {
  command: string
  env: string
  url: string
  transport: string
  headers: string
}

export interface Entry {
  command?: string
  args?: unknown[]
  env?: object
  url?: string
  transport?: string
  headers?: object
}

export function programEntry({ command: line, env }: ServerForm): object {
  const [command, ...args] = splitCommandLine(line)
  return { command, args, env: pairs(env, '=') }
}

export function remoteEntry({ url, transport, headers }: ServerForm): object {
  return { url: url.trim(), transport: transport || undefined, headers: pairs(headers, ':') }
}

export function formOf(entry: Entry): ServerForm {
  const { command, args = [], env, url = '', transport = '', headers } = entry
  const lines = (values: object = {}, separator: string): string =>
    Object.entries(values)
      .map((pair) => pair.join(separator))
      .join('\n')
  return {
    command: command ? [command, ...args].map(String).map(quote).join(' ') : '',
    env: lines(env, '='),
    url,
    transport,
    headers: lines(headers, ': '),
  }
}

/** Only what was changed in the form is written, so the entry keeps all that a form cannot say. */
export function editedEntry(entry: Entry, form: ServerForm): object {
  const build = entry.command ? programEntry : remoteEntry
  const before = new Map(Object.entries(build(formOf(entry))))
  const changes = Object.entries(build(form)).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(before.get(key)),
  )
  return { ...entry, ...Object.fromEntries(changes) }
}

const quote = (word: string): string =>
  /^[^\s"']+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`

function pairs(text: string, separator: string): Record<string, string> | undefined {
  const entries = text.split('\n').flatMap((line, index): [string, string][] => {
    if (!line.trim()) return []
    const at = line.indexOf(separator)
    // The line itself may be a secret, so the message gives only its number.
    if (at < 1) throw new Error(`Line ${index + 1} needs a name, then \`${separator}\`, then a value.`)
    const value = line.slice(at + 1).trim()
    return [[line.slice(0, at).trim(), value.replace(/^(["'])(.*)\1$/, '$2')]]
  })
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}
