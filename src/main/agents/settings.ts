import type { AgentSettings, AgentSettingsChange } from '../../shared/views/agents'
import { own } from '../base'
import type { Config, ConfigEdit } from '../store'

const POLICY_KEYS = ['profile', 'allow', 'deny', 'mode']

export function settingsOf(config: Config, agentId: string): AgentSettings {
  const { tools, maxToolNameLength, withoutPlugins, withoutServers } =
    own(config.agents?.entries, agentId) ?? {}
  const { profile, allow, deny, mode } = tools ?? {}
  return { profile, allow, deny, mode, maxToolNameLength, withoutPlugins, withoutServers }
}

export function settingsEdits(agentId: string, change: AgentSettingsChange): ConfigEdit[] {
  return Object.entries(change)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [
      ['agents', 'entries', agentId, ...(POLICY_KEYS.includes(key) ? ['tools', key] : [key])],
      value ?? undefined,
    ])
}
