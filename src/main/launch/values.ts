import { homedir } from 'node:os'
import { basename, join, sep } from 'node:path'
import type { OptionSpec, OptionValue } from '../../shared/components'
import { own, PlugboardError } from '../base'
import {
  expand,
  variablesOf,
  type LspServer,
  type McpServer,
  type NamedPath,
  type Placeholder,
} from '../bundles'
import type { Effective } from '../settings'
import { configureCommand, SetupNeeded } from './errors'
import { outsideValue, storedSecret, type LaunchContext } from './look-up'
import { secretsOfSetting, secretsOfVariable } from './secret-parts'
import { emptyFolder } from './untrusted'

interface Values {
  places: Record<NamedPath, string | undefined> & { project: string; projectName: string }
  /** Fills in every placeholder of a text. */
  fill: (text: string) => string
  /** The same, but where the format says so, a list that stands alone gives several arguments. */
  fillArgument: (text: string) => string[]
  secrets: string[]
}

type Server = Effective<McpServer | LspServer>

/** Looks up all that a server's placeholders name. Throws `SetupNeeded` with the keys that have no value. */
export async function valuesFor(server: Server, context: LaunchContext): Promise<Values> {
  const places = placesOf(server, context)
  const found = new Map<string, OptionValue | undefined>()
  const secrets: string[] = []
  const missing = new Set<string>()

  const uses = variablesOf(server.spec)
  for (let index = 0; index < uses.length; index++) {
    const { placeholder } = uses[index]!
    const { key } = placeholder
    const option = server.plugin?.options.find((candidate) => candidate.key === key)
    const fallback = placeholder.kind === 'variable' ? placeholder.fallback : undefined
    const isNeeded = fallback === undefined && (option?.required ?? true)
    if (!found.has(key)) {
      const plain = own(server.plugin?.optionValues, key)
      let secret = await storedSecret(server, key, context)
      if (plain === undefined && placeholder.kind === 'variable')
        secret ??= await outsideValue(key, isNeeded, context)
      found.set(key, secret ?? plain ?? defaultOf(option, places))
      const given = String(secret ?? plain ?? '')
      if (option?.sensitive) secrets.push(given)
      else secrets.push(...(option ? secretsOfSetting : secretsOfVariable)(key, given))
    }
    // The uses within a fallback come next, and count only if it is taken.
    if (String(found.get(key) ?? '') !== '') index += countVariables(fallback ?? '')
    else if (isNeeded) missing.add(key)
  }
  if (missing.size > 0) throw valuesNeeded(server, [...missing])

  const strict = 'strictPlaceholders' in server.spec && server.spec.strictPlaceholders
  const valueOf = (placeholder: Placeholder): string => {
    if (placeholder.kind !== 'place') return String(found.get(placeholder.key) ?? '')
    const path = places[placeholder.place]
    if (path !== undefined) return path
    throw new PlugboardError(
      'no-plugin',
      `It names a plugin's ${placeholder.place} folder, but belongs to no plugin.`,
      {
        hint: 'Write the path in place of the placeholder.',
      },
    )
  }
  const fill = (text: string): string => expand(text, valueOf, strict)
  const fillArgument = (text: string): string[] => {
    const key = /^\$\{user_config\.(\w+)\}$/.exec(text)?.[1]
    const isList = server.plugin?.options.some((option) => option.key === key && option.multiple)
    const spreads = 'spreadsLists' in server.spec && server.spec.spreadsLists
    return key && isList && spreads ? [found.get(key) ?? []].flat().map(String) : [fill(text)]
  }
  return { places, fill, fillArgument, secrets }
}

export function valuesNeeded(
  server: Server,
  keys: string[],
  message = `It needs a value for ${keys.join(', ')}.`,
): SetupNeeded {
  return new SetupNeeded({ action: 'configure', keys }, message, `Run ${configureCommand(server)}.`)
}

function countVariables(text: string): number {
  let count = 0
  expand(text, ({ kind }) => void (count += Number(kind !== 'place')))
  return count
}

function placesOf({ plugin }: Server, { home, workspace }: LaunchContext): Values['places'] {
  // Without a workspace a server gets an empty folder, never the user's home.
  const project = workspace ?? emptyFolder(home)
  return {
    root: plugin?.root,
    data: plugin?.dataDir,
    project,
    projectName: basename(project),
    home: homedir(),
    desktop: join(homedir(), 'Desktop'),
    documents: join(homedir(), 'Documents'),
    downloads: join(homedir(), 'Downloads'),
    separator: sep,
  }
}

function defaultOf(option: OptionSpec | undefined, places: Values['places']): OptionValue | undefined {
  const fill = (text: string): string =>
    expand(text, (placeholder) => (placeholder.kind === 'place' ? places[placeholder.place] : undefined))
  const value = option?.default
  return typeof value === 'string' ? fill(value) : Array.isArray(value) ? value.map(fill) : value
}
