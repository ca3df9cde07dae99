import type { Dialect } from '../../bundles'
import type { HookHost } from '../model'
import { claudeHome, claudeHost } from './claude'
import { codexHome, codexHost } from './codex'
import { copilotHome, copilotHost } from './copilot'
import { cursorHome, cursorHost } from './cursor'
import { geminiHome, geminiHost } from './gemini'
import { opencodeHost } from './opencode'
import type { Home, Host } from './vendor'

export const HOSTS: Record<HookHost, Host> = {
  claude: claudeHost,
  codex: codexHost,
  copilot: copilotHost,
  cursor: cursorHost,
  gemini: geminiHost,
  opencode: opencodeHost,
}

export const HOMES: Record<Dialect, Home> = {
  claude: claudeHome,
  codex: codexHome,
  copilot: copilotHome,
  cursor: cursorHome,
  gemini: geminiHome,
}
