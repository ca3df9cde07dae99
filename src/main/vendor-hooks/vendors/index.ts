import type { Dialect } from '../../bundles'
import type { HookHost } from '../model'
import { claudeOrigin, claudeHost } from './claude'
import { codexOrigin, codexHost } from './codex'
import { copilotOrigin, copilotHost } from './copilot'
import { cursorOrigin, cursorHost } from './cursor'
import { geminiOrigin, geminiHost } from './gemini'
import { opencodeHost } from './opencode'
import type { HookOrigin, Host } from './vendor'

export const HOSTS: Record<HookHost, Host> = {
  claude: claudeHost,
  codex: codexHost,
  copilot: copilotHost,
  cursor: cursorHost,
  gemini: geminiHost,
  opencode: opencodeHost,
}

export const ORIGINS: Record<Dialect, HookOrigin> = {
  claude: claudeOrigin,
  codex: codexOrigin,
  copilot: copilotOrigin,
  cursor: cursorOrigin,
  gemini: geminiOrigin,
}
