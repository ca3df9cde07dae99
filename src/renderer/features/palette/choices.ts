import {
  Blocks,
  Bot,
  Cable,
  ClipboardCopy,
  Compass,
  FolderOpen,
  Hammer,
  Import,
  Plus,
  RefreshCw,
  RotateCw,
  ScrollText,
  Server,
  Settings,
  ShieldCheck,
  Stethoscope,
  SunMoon,
  Unplug,
  Users,
  Wrench,
  type LucideIcon,
} from 'lucide-react'
import { useMemo } from 'react'
import { COMMANDS, type CommandId } from '../../../shared/commands'
import { THEMES } from '../../../shared/contract/integration'
import type { AgentView } from '../../../shared/views/agents'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { showAgents } from '../../places/agents'
import { DIAGNOSTICS_TABS, showDiagnostics } from '../../places/diagnostics'
import type { ScreenId } from '../../places/navigation'
import { showPlugin, showUpdates } from '../../places/plugins'
import { useProjectQuery } from '../../places/project'
import { SETTINGS_TABS, showSettings } from '../../places/settings'
import { showTool } from '../../places/tools'
import { chooseProject } from '../projects/choose'
import { ACTIONS } from './actions'
import { COMMAND_LIST, shortcutLabel } from './shortcuts'

export interface Choice {
  icon: LucideIcon
  label: string
  /** What kind of thing it is, or its shortcut. */
  note?: string
  /** Other words that it is looked for by. */
  keywords?: string
  run: () => unknown
}

/** The commands that the palette lists. */
const ICONS: Partial<Record<CommandId, LucideIcon>> = {
  plugins: Blocks,
  discover: Compass,
  tools: Hammer,
  agents: Bot,
  diagnostics: Stethoscope,
  settings: Settings,
  install: Plus,
  addServer: Server,
  team: Users,
  restartGateways: RotateCw,
  doctor: Wrench,
  logs: ScrollText,
  copyReport: ClipboardCopy,
}

const KEYWORDS: Partial<Record<CommandId, string>> = {
  discover: 'marketplace catalogue browse',
  agents: 'connect disconnect import',
  tools: 'context budget playground',
  doctor: 'doctor problems fix',
}

const LISTED_COMMANDS = COMMAND_LIST.flatMap(([id, { label, key }]): Choice[] => {
  const icon = ICONS[id]
  return icon
    ? [{ icon, label, note: key && shortcutLabel(key), keywords: KEYWORDS[id], run: ACTIONS[id] }]
    : []
})

function tabsOf<Id extends string>(
  screen: ScreenId,
  tabs: Record<Id, string>,
  show: (id: Id) => void,
): Choice[] {
  return (Object.keys(tabs) as Id[]).map((id) => ({
    icon: ICONS[screen]!,
    label: `${COMMANDS[screen].label}: ${tabs[id]}`,
    run: () => show(id),
  }))
}

const PLACES: Choice[] = [
  ...tabsOf('diagnostics', DIAGNOSTICS_TABS, showDiagnostics),
  ...tabsOf('settings', SETTINGS_TABS, showSettings),
  { icon: ShieldCheck, label: 'Trust a workspace', run: () => showSettings('workspace') },
  { icon: RefreshCw, label: 'Check for updates', run: showUpdates },
  { icon: FolderOpen, label: 'Choose a project…', run: chooseProject },
  { icon: Unplug, label: 'Disconnect all agents', keywords: 'leave', run: () => showAgents('leave') },
  ...THEMES.map((theme) => ({
    icon: SunMoon,
    label: `Theme: ${theme}`,
    run: () => act('integration.setPreferences', { theme }),
  })),
]

function actionsOn({ id, name, connected }: AgentView): Choice[] {
  return [
    ...(connected ? [] : [{ icon: Cable, label: `Connect ${name}…`, run: () => showAgents(id, 'connect') }]),
    { icon: Import, label: `Import from ${name}…`, run: () => showAgents(id, 'import') },
  ]
}

/** Commands first, then everything that has a name. */
export function useChoices(): Choice[] {
  const plugins = useProjectQuery('plugins.list', {}).data
  const agents = useQuery('agents.list').data?.agents
  const sources = useProjectQuery('tools.list', {}).data?.sources
  return useMemo(
    () => [
      ...LISTED_COMMANDS,
      ...(plugins ?? []).map(({ id, name, displayName = name }) => ({
        icon: Blocks,
        label: displayName,
        note: 'Plugin',
        run: () => showPlugin(id),
      })),
      ...(agents ?? []).map(({ id, name }) => ({
        icon: Bot,
        label: name,
        note: 'Agent',
        run: () => showAgents(id),
      })),
      ...(agents ?? []).filter(({ found }) => found).flatMap(actionsOn),
      ...PLACES,
      ...(sources ?? [])
        .flatMap(({ tools }) => tools)
        .map(({ name }) => ({ icon: Hammer, label: name, note: 'Tool', run: () => showTool(name) })),
    ],
    [plugins, agents, sources],
  )
}
