import type { AgentSettingsChange } from '../../../shared/views/agents'
import { settingsEdits } from '../../agents'
import { editConfig, type Home } from '../../store'

/** Takes any id, since a client that was set up from a snippet has settings too. */
export async function setAgentSettings(
  home: Home,
  agentId: string,
  change: AgentSettingsChange,
): Promise<void> {
  await editConfig(home, () => settingsEdits(agentId, change))
}
