import type { DiagnosticCode } from './codes'

export type { Format } from './formats'

export type Status = 'works' | 'needs-setup' | 'not-run' | 'broken'

export type ComponentKind =
  | 'skill'
  | 'command'
  | 'mcp'
  | 'lsp'
  | 'hook-pack'
  | 'settings'
  | 'agent'
  | 'hooks'
  | 'output-style'
  | 'rule'
  | 'app'
  | 'native-code'
  | 'other'

export type Transport = 'stdio' | 'sse' | 'streamable-http'

export interface Diagnostic {
  severity: 'error' | 'warning' | 'info'
  code: DiagnosticCode
  message: string
  /** The file at fault: relative to the bundle's root for a bundle's files, else absolute. */
  path?: string
  hint?: string
}

/** How many components of one kind have one status. */
export interface Tally<State = Status> {
  kind: ComponentKind
  status: State
  count: number
  /** A plugin's `bin/`. Of the `other` parts, only that is handed to agents. */
  isPrograms?: boolean
}

/** A value that a bundle asks the user for. */
export interface OptionSpec {
  key: string
  type: 'string' | 'number' | 'boolean' | 'directory' | 'file'
  title?: string
  description?: string
  required: boolean
  sensitive: boolean
  multiple?: boolean
  default?: OptionValue
  choices?: string[]
  min?: number
  max?: number
}

export type OptionValue = string | number | boolean | string[]

export function tally<State extends string = Status>(
  components: Iterable<{ kind: ComponentKind; status: State; count?: number; isPrograms?: boolean }>,
): Tally<State>[] {
  const rows: Tally<State>[] = []
  for (const { kind, status, count = 1, isPrograms } of components) {
    const row = rows.find(
      (other) => other.kind === kind && other.status === status && other.isPrograms === isPrograms,
    )
    if (row) row.count += count
    else rows.push({ kind, status, count, ...(isPrograms && { isPrograms }) })
  }
  return rows
}

/** How the config names one component of a plugin, such as `skill:tidy`. */
export function componentKey({ kind, name }: { kind: ComponentKind; name: string }): string {
  return `${kind}:${name}`
}

/** `none`: the plugin has none. `held`: it was on, and an update or an edit has added or changed an item. */
export type AutomationState = 'none' | 'off' | 'on' | 'held'

/** One thing that an agent gets only once the user has switched on the plugin's automation. */
export interface AutomationItem {
  kind: 'hook' | 'rule' | 'inline-shell' | 'permission' | 'program'
  /** The `componentKey` of the part that it belongs to. */
  part: string
  event?: string
  matcher?: string
  /** The command, prompt or permission, or the path of the rule or program. */
  text: string
  /** Changes with what `text` does not show: a rule's wording, or how a hook's arguments are split. */
  digest?: string
}

/** What only an agent can run, so that Plugboard hands it over. */
export const AGENTS_KINDS: ComponentKind[] = ['agent', 'rule', 'output-style', 'hooks']

type Part = Pick<Tally<string>, 'kind' | 'status' | 'isPrograms'>

export const isForAgents = ({ kind, status, isPrograms }: Part): boolean =>
  status === 'not-run' && (isPrograms ?? AGENTS_KINDS.includes(kind))

/** Neither Plugboard nor any agent can do anything with it. */
export function isUnusable(part: Part): boolean {
  return part.status === 'broken' || (part.status === 'not-run' && !isForAgents(part))
}
