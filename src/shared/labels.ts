import type { AutomationItem, ComponentKind } from './components'
import type { ShownStatus } from './reach'

export const STATUS_LABELS: Record<ShownStatus, string> = {
  works: 'Works',
  partly: 'Partly',
  'needs-setup': 'Needs setup',
  'not-run': 'Detected, not run',
  broken: 'Broken',
}

export { FORMAT_LABELS } from './formats'

/** In the order in which kinds are shown. */
export const KIND_LABELS: Record<ComponentKind, string> = {
  mcp: 'MCP server',
  lsp: 'language server',
  skill: 'skill',
  command: 'command',
  'hook-pack': 'hook pack',
  settings: 'settings file',
  agent: 'subagent',
  hooks: 'hook file',
  'output-style': 'output style',
  rule: 'rule',
  app: 'app',
  'native-code': 'native module',
  other: 'other part',
}

export const nounOf = ({ kind, isPrograms }: { kind: ComponentKind; isPrograms?: boolean }): string =>
  isPrograms ? 'program folder' : KIND_LABELS[kind]

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

/** When and how an item acts; its `text` says what it does. */
export function describeAutomation({ kind, part, event, matcher }: AutomationItem): string {
  const owner = part.replace(':', ' ')
  switch (kind) {
    case 'hook':
      return `Hook on ${event}${matcher ? ` for ${matcher}` : ''}${part.startsWith('hooks:') ? '' : `, while ${owner} is in use`}`
    case 'rule':
      return matcher ? `Instructions for files that match ${matcher}` : 'Instructions in every conversation'
    case 'inline-shell':
      return `Shell command when ${owner} is used`
    case 'permission':
      return `Allowed without asking in ${owner}`
    case 'program':
      return "Program on the agent's PATH"
  }
}

export function setAsideSentence({ from, to }: { from: string; to: string }): string {
  return `What you changed in ${from} is kept in ${to}.`
}

export function existingValueSentence(key: string, receivers: string[]): string {
  return `${key} is set in your environment. That value will go to ${receivers.join(' and ')}, unless you give another.`
}
