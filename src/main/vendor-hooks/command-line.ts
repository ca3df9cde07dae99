// The variables that a hook's own agent would give it, and their places in its command.
import { DATA_VARIABLES, ROOT_VARIABLES, type Dialect } from '../bundles'
import type { PluginPlaces } from './model'

const OWN_VARIABLES: Record<Dialect, { root: string[]; data: string[] }> = {
  claude: { root: ['CLAUDE_PLUGIN_ROOT'], data: ['CLAUDE_PLUGIN_DATA'] },
  codex: { root: ['CLAUDE_PLUGIN_ROOT', 'PLUGIN_ROOT'], data: DATA_VARIABLES },
  cursor: { root: ['CLAUDE_PLUGIN_ROOT', 'CURSOR_PLUGIN_ROOT'], data: [] },
  gemini: { root: [], data: [] },
  copilot: {
    root: ['CLAUDE_PLUGIN_ROOT', 'COPILOT_PLUGIN_ROOT', 'PLUGIN_ROOT'],
    data: ['CLAUDE_PLUGIN_DATA', 'COPILOT_PLUGIN_DATA'],
  },
}

const optionVariable = (key: string): string =>
  `CLAUDE_PLUGIN_OPTION_${key.replace(/\W/g, '_').toUpperCase()}`

const allSetTo = (names: string[], value: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, value]))

export const rootVariables = (dialect: Dialect, { root }: PluginPlaces): Record<string, string> =>
  allSetTo(OWN_VARIABLES[dialect].root, root)

/** What no agent knows by itself: the data folder that the plugin's servers use too, and its options. */
export function pluginVariables(
  dialect: Dialect,
  { dataDir, optionValues }: PluginPlaces,
): Record<string, string> {
  const variables = allSetTo(OWN_VARIABLES[dialect].data, dataDir)
  for (const key of Object.keys(optionValues).sort()) {
    variables[optionVariable(key)] = optionValues[key]!
    const goesByItsKey = (dialect === 'cursor' || dialect === 'gemini') && /^[A-Za-z_]\w*$/.test(key)
    if (goesByItsKey) variables[key] = optionValues[key]!
  }
  return variables
}

const PLAIN_WORD = /^[\w@%+=:,./-]+$/

export const quoteForSh = (text: string): string =>
  PLAIN_WORD.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`

function placeOf(name: string, { root, dataDir }: PluginPlaces): string | undefined {
  if ([...ROOT_VARIABLES, 'COPILOT_PLUGIN_ROOT', 'extensionPath'].includes(name)) return root
  if ([...DATA_VARIABLES, 'COPILOT_PLUGIN_DATA'].includes(name)) return dataDir
  return name === '/' || name === 'pathSeparator' ? '/' : undefined
}

/** For text that no POSIX shell reads, such as one argument. */
export function fillText(text: string, plugin: PluginPlaces, project?: string): string {
  return text.replace(/\$\{([\w./-]+)\}/g, (written, name: string) => {
    if (name.startsWith('user_config.')) return plugin.optionValues[name.slice('user_config.'.length)] ?? ''
    if (/^(\w+_PROJECT_DIR|workspacePath)$/.test(name)) return project ?? written
    return placeOf(name, plugin) ?? written
  })
}

/** A path stays one word inside either kind of quotes or none, and an option's value is never read as code. */
export function fillShellCommand(command: string, plugin: PluginPlaces, project?: string): string {
  let openQuote = ''
  // Quoting starts afresh inside `$( )`.
  const outerQuotes: string[] = []
  return command.replace(/\$\{([\w./-]+)\}|\\[\\"()]|\$\(|['"()]/g, (written, name?: string) => {
    if (!name) {
      if (written === openQuote) openQuote = ''
      else if (written === '$(' ? openQuote !== "'" : written === '(' && !openQuote) {
        outerQuotes.push(openQuote)
        openQuote = ''
      } else if (!openQuote && written === ')') openQuote = outerQuotes.pop() ?? ''
      else if (!openQuote && written.length === 1) openQuote = written
      return written
    }
    const option = name.startsWith('user_config.') && optionVariable(name.slice('user_config.'.length))
    if (option) return `${openQuote}"\${${option}}"${openQuote}`
    const value = name === 'workspacePath' ? project : placeOf(name, plugin)
    if (value === undefined || PLAIN_WORD.test(value)) return value ?? written
    return openQuote + quoteForSh(value) + openQuote
  })
}
