import type { Command } from '@commander-js/extra-typings'

interface Group {
  register: (program: Command) => void
}

// In the order of the help page.
const GROUPS: [commands: string[], load: () => Promise<Group>][] = [
  [['app'], () => import('./commands/app')],
  [['plugins'], () => import('./commands/plugins')],
  [['agents'], () => import('./commands/agents')],
  [['projects'], () => import('./commands/projects')],
  [['context'], () => import('./commands/context')],
  [['gateway'], () => import('./commands/gateway')],
  [['mcp'], () => import('./commands/mcp')],
  [['skills'], () => import('./commands/skills')],
  [['hooks'], () => import('./commands/hooks')],
  [['config'], () => import('./commands/config')],
  [['settings', 'trust'], () => import('./commands/settings')],
  [['export', 'sync'], () => import('./commands/team')],
  [['doctor'], () => import('./commands/doctor')],
]

/** Loads only the group that is called, since start-up time is mostly imports. Help needs them all. */
export function groupsFor(args: string[]): Promise<Group[]> {
  const word = args.find((arg) => !arg.startsWith('-')) ?? ''
  const called = GROUPS.filter(([commands]) => commands.includes(word))
  return Promise.all((called.length > 0 ? called : GROUPS).map(([, load]) => load()))
}
