import type { GatewayStatus, GatewayView, TokensView } from '../../../shared/views/gateway'
import type { ServerPhase } from '../../../shared/views/servers'
import { style } from './style'
import { table } from './table'

const PHASE_STYLES: Record<ServerPhase, (text: string) => string> = {
  running: style.green,
  starting: style.yellow,
  restarting: style.yellow,
  stopped: style.dim,
  failed: style.red,
}

export function showGateways({ gateways, lastCalls }: GatewayStatus): string {
  const calls = lastCalls.map(({ agent, tool, at }) => [agent, tool, new Date(at).toLocaleString()])
  return [
    ...(gateways.length > 0
      ? gateways.map(showGateway)
      : ['No gateway is running. An agent starts its own.']),
    ...(calls.length > 0 ? [table(calls, { header: ['Agent', 'Last call', 'At'] })] : []),
  ].join('\n\n')
}

export function showTokens({ tokens }: TokensView): string {
  if (tokens.length === 0) return 'There are no tokens. `plugboard gateway token` makes one.'
  const rows = tokens.map(({ id, agent = style.dim('none'), workspace = style.dim('none') }) => [
    id,
    agent,
    workspace,
  ])
  return table(rows, { header: ['Id', 'Agent', 'Workspace'] })
}

function showGateway({ agent, client, transport, pid, workspace, problem, servers }: GatewayView): string {
  const rows = servers.map(({ id, phase, pid, error }) => [
    id,
    PHASE_STYLES[phase](phase),
    error?.message ?? (pid ? `process ${pid}` : ''),
  ])
  return [
    `${style.bold(agent ?? (client || 'unnamed agent'))}  ${style.dim(`${transport}, process ${pid}, ${workspace ?? 'no workspace'}`)}`,
    ...(problem ? [`  ${style.red('Serves nothing:')} ${problem.message}`] : []),
    rows.length > 0 ? table(rows, { indent: '  ' }) : style.dim('  No server has been started.'),
  ].join('\n')
}
