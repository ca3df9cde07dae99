import { Blocks, Bot, Compass, Hammer, Settings, Stethoscope, type LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import { useAgentCount } from '../features/agents/count'
import { useProblemCount } from '../features/diagnostics/use-problems'
import { PluginsScreen } from '../features/plugins/screen'
import { useToolCount } from '../features/tools/count'
import type { ScreenId } from '../places/navigation'
import { useProjectQuery } from '../places/project'
import { lazyView } from '../ui/lazy-view'

interface Screen {
  icon: LucideIcon
  View: ComponentType
  /** The number beside its name in the sidebar. */
  useCount?: () => number | undefined
}

export const SCREENS: Record<ScreenId, Screen> = {
  plugins: {
    icon: Blocks,
    View: PluginsScreen,
    useCount: () => useProjectQuery('plugins.list', {}).data?.length,
  },
  discover: { icon: Compass, View: lazyView(() => import('../features/discover/screen')) },
  tools: { icon: Hammer, View: lazyView(() => import('../features/tools/screen')), useCount: useToolCount },
  agents: { icon: Bot, View: lazyView(() => import('../features/agents/screen')), useCount: useAgentCount },
  diagnostics: {
    icon: Stethoscope,
    View: lazyView(() => import('../features/diagnostics/screen')),
    useCount: useProblemCount,
  },
  settings: { icon: Settings, View: lazyView(() => import('../features/settings/screen')) },
}
