import type { LspServer, McpServer } from './model'

export type NamedPath =
  'root' | 'data' | 'project' | 'projectName' | 'home' | 'desktop' | 'documents' | 'downloads' | 'separator'

export type Placeholder =
  | { kind: 'place'; place: NamedPath }
  /** `${user_config.KEY}`, or `${input:KEY}` and the like, for which VS Code asks its user. */
  | { kind: 'option'; key: string; isInput?: boolean }
  /** `${KEY}`, `${env:KEY}` or `${KEY:-fallback}`: the bundle's option of that key, else an outside variable. */
  | { kind: 'variable'; key: string; fallback?: string }

export const ROOT_VARIABLES = ['CLAUDE_PLUGIN_ROOT', 'CURSOR_PLUGIN_ROOT', 'CODEX_PLUGIN_ROOT', 'PLUGIN_ROOT']
export const DATA_VARIABLES = ['CLAUDE_PLUGIN_DATA', 'PLUGIN_DATA']
export const PROJECT_VARIABLES = ['CLAUDE_PROJECT_DIR', 'CURSOR_PROJECT_DIR']

const spellings = (place: NamedPath, ...names: string[]): [string, NamedPath][] =>
  names.map((name) => [name, place])

const PLACES = new Map([
  ...spellings('root', ...ROOT_VARIABLES, '__dirname'),
  ...spellings('data', ...DATA_VARIABLES),
  ...spellings('project', ...PROJECT_VARIABLES, 'workspaceFolder'),
  ...spellings('projectName', 'workspaceFolderBasename'),
  ...spellings('home', 'HOME', 'userHome'),
  ...spellings('desktop', 'DESKTOP'),
  ...spellings('documents', 'DOCUMENTS'),
  ...spellings('downloads', 'DOWNLOADS'),
  ...spellings('separator', 'pathSeparator', '/'),
])

// A fallback may hold one more placeholder, as in `${CACHE:-${PLUGIN_DATA}/cache}`.
const PLACEHOLDER =
  /\$\{(user_config\.|env:|input:|command:|config:)?((?<=(?:input|command|config):)[A-Za-z_][\w.-]*|[A-Za-z_]\w*|\/)(?::-((?:[^{}]|\{[^{}]*\})*))?\}/g
const STRICT_PLACEHOLDER = /\$\{()(PLUGIN_ROOT|PLUGIN_DATA)()\}/g

/** Replaces placeholders in one pass. Where `valueOf` gives undefined, the text stays as written. */
export function expand(
  text: string,
  valueOf: (placeholder: Placeholder) => string | undefined,
  strict = false,
): string {
  if (!text.includes('${')) return text
  return text.replace(
    strict ? STRICT_PLACEHOLDER : PLACEHOLDER,
    (written, prefix: string | undefined, key: string, fallback?: string) => {
      const place = PLACES.get(key)
      let value: string | undefined
      if (prefix === 'user_config.') value = valueOf({ kind: 'option', key })
      else if (prefix && prefix !== 'env:') value = valueOf({ kind: 'option', key, isInput: true })
      else if (place) value = valueOf({ kind: 'place', place })
      else value = valueOf({ kind: 'variable', key, fallback })
      return !value && fallback ? expand(fallback, valueOf) : (value ?? fallback ?? written)
    },
  )
}

interface VariableUse {
  placeholder: Exclude<Placeholder, { kind: 'place' }>
  /** In words, such as "Authorization header". */
  field: string
}

/** Each option and outside variable that a server takes, and where it goes. */
export function variablesOf(server: McpServer | LspServer): VariableUse[] {
  if ('strictPlaceholders' in server && server.strictPlaceholders) return []
  const uses: VariableUse[] = []
  const scan = (field: string, ...texts: (string | undefined)[]): void => {
    for (const text of texts) {
      expand(text ?? '', (placeholder) => {
        if (placeholder.kind !== 'place') uses.push({ placeholder, field })
        return undefined
      })
    }
  }
  if ('url' in server) {
    scan('URL', server.url)
    for (const [name, value] of Object.entries(server.headers)) scan(`${name} header`, value)
    scan('sign-in', server.oauth?.clientId, server.oauth?.clientSecret)
  } else {
    scan('command line', server.command, ...server.args)
    scan('working folder', server.cwd)
    for (const [name, value] of Object.entries(server.env)) scan(`${name} variable`, value)
    for (const name of server.forwardEnv ?? []) scan(`${name} variable`, `\${${name}:-}`)
  }
  return uses
}
