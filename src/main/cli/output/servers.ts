import type { Diagnostic } from '../../../shared/components'
import { counted } from '../../../shared/labels'
import type { LogLine } from '../../../shared/views/activity'
import type { Remedy } from '../../../shared/views/plugin'
import {
  NOT_CHECKED,
  type ProbeResult,
  type SavedServer,
  type ServerView,
} from '../../../shared/views/servers'
import { shorten } from '../../base'
import { badge, showDiagnostic } from './status'
import { style } from './style'
import { table } from './table'

const indented = (text: string): string => text.replace(/^/gm, '  ')

export function showServers({
  servers,
  diagnostics,
}: {
  servers: ServerView[]
  diagnostics: Diagnostic[]
}): string {
  const rows = servers.map((server) => [
    server.id,
    server.enabled ? badge(server.status) : style.dim('Off'),
    String(server.toolCount ?? '-'),
    server.transport,
    shorten(server.url ?? server.command ?? '', 70),
  ])
  const list =
    rows.length > 0
      ? table(rows, { header: ['SERVER', 'STATUS', 'TOOLS', 'TRANSPORT', 'RUNS'] })
      : 'There are no MCP servers. Install a plugin that has one, or add your own with `plugboard mcp set`.'
  const active = servers.filter(({ enabled }) => enabled)
  const unchecked = active.filter(({ reason }) => reason === NOT_CHECKED)
  const notes = active.flatMap((server) => {
    const advice = unchecked.includes(server) ? [] : whatToDo(server)
    return [...advice, ...server.diagnostics.map(({ message }) => message)].map(
      (note) => `${server.id}: ${note}`,
    )
  })
  if (unchecked.length > 0) {
    notes.push(
      `${counted(unchecked.length, 'remote server')} not checked yet. ${style.dim('Run `plugboard mcp probe`.')}`,
    )
  }
  return [list, [...notes, ...diagnostics.map(showDiagnostic)].join('\n')].filter(Boolean).join('\n\n')
}

export function showSaved(server: SavedServer): string {
  const replaced = server.replaces.map((id) => `It is used in place of ${id}.`)
  return server.enabled
    ? [`Saved ${server.id}.`, ...replaced, ...whatToDo(server)].join(' ')
    : `${server.id} is switched off.`
}

function whatToDo({ id, owners: [owner = id], reason, remedy }: ServerView): string[] {
  const command = remedy && remedyCommand(remedy, owner, id)
  return reason ? [command ? `${reason} ${style.dim(`Run \`plugboard ${command}\`.`)}` : reason] : []
}

export function remedyCommand({ action }: Remedy, pluginId: string, serverId: string): string | undefined {
  const commands: Partial<Record<Remedy['action'], string>> = {
    approve: `plugins approve ${pluginId}`,
    'install-deps': `plugins approve ${pluginId} --install-deps`,
    configure: `plugins configure ${pluginId}`,
    'sign-in': `mcp login ${serverId}`,
    trust: 'trust',
    probe: `mcp probe ${serverId}`,
  }
  return commands[action]
}

export function showProbes(results: ProbeResult[]): string {
  return results.map(showProbe).join('\n') || 'There is no MCP server to check.'
}

function showProbe({
  id,
  status,
  error,
  tools,
  prompts,
  resourceCount,
  durationMs,
  diagnostics,
}: ProbeResult): string {
  const offers = [
    counted(tools.length, 'tool'),
    ...(prompts.length > 0 ? [counted(prompts.length, 'prompt')] : []),
    ...(resourceCount > 0 ? [counted(resourceCount, 'resource')] : []),
  ]
  const summary = error ? error.message : `${offers.join(', ')} ${style.dim(`in ${durationMs} ms`)}`
  const advice = error?.hint ? [style.dim(error.hint)] : []
  const details = error ? advice : [...tools, ...diagnostics.map(showDiagnostic)]
  const shown = error && status === 'works' ? 'needs-setup' : status
  return [`${style.bold(id)}  ${badge(shown)}  ${summary}`, ...details.map(indented)].join('\n')
}

export function showLog({ lines }: { lines: LogLine[] }): string {
  const shown = lines.map(({ at, source, text }) => `${style.dim(`${at} ${source.padEnd(9)}`)} ${text}`)
  return shown.join('\n') || 'Nothing has been logged.'
}
