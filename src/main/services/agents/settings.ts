import type { AgentSettingsChange } from '../../../shared/views/agents'
import { settingsEdits } from '../../agents/settings'
import { editConfig } from '../../store/edit-config'
import type { Home } from '../../store/home'

/** Takes any id, since a client that was set up from a snippet has settings too. */
export async function setAgentSettings(
  home: Home,
  agentId: string,
  change: AgentSettingsChange,
): Promise<void> {
  await editConfig(home, () => settingsEdits(agentId, change))
}
