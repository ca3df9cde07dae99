import type { Diagnostic } from '../components'
import type { ComponentView, PluginRow } from './plugin'

/** Something wrong with a plugin, an agent, a project, the config or the store, with its file and what to do. */
export interface Problem extends Diagnostic {
  plugin?: Pick<PluginRow, 'id' | 'name' | 'displayName'>
  /** Where one component is at fault; its `remedy` is the fix. */
  component?: ComponentView
  agent?: { id: string; name: string }
  project?: string
  /** Where doctor can mend it: the finding's id, and what the repair does. */
  repair?: { id: string; label: string }
}
