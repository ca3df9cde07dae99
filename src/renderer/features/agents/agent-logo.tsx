import '../../ui/logo.css'
import type { ReactNode } from 'react'
import type { AgentId } from '../../../shared/views/agents'

/** Four of the names begin with a C, so an initial would not tell them apart. */
const MONOGRAMS: Record<AgentId, string> = {
  copilot: 'GH',
  opencode: 'Op',
  'claude-code': 'CC',
  'claude-desktop': 'CD',
  codex: 'Cx',
  cursor: 'Cu',
  vscode: 'VS',
  gemini: 'Ge',
  openclaw: 'OC',
}

export function AgentLogo({ id, large }: { id: AgentId; large?: boolean }): ReactNode {
  return (
    <span className={large ? 'logo logo-large' : 'logo'} aria-hidden>
      {MONOGRAMS[id] ?? id.slice(0, 2)}
    </span>
  )
}
