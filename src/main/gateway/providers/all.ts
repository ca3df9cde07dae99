import { hooksProvider } from './hook-packs'
import { lspProvider } from './language-servers'
import type { Provider } from './provider'
import { settingsProvider } from './settings'
import { skillsProvider } from './skills/provider'

export function createProviders(onStateChange?: () => void): Provider[] {
  return [skillsProvider(), lspProvider(onStateChange), hooksProvider(), settingsProvider]
}
