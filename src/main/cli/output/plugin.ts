import { isForAgents, isUnusable, type ComponentKind, type Tally } from '../../../shared/components'
import { counted, FORMAT_LABELS, nounOf, STATUS_LABELS } from '../../../shared/labels'
import type { ComponentView, PluginRow, PluginView } from '../../../shared/views/plugin'
import { shorten } from '../../base'
import { isTakenByAnAgent, routeLines } from './routes'
import { remedyCommand } from './servers'
import { badge, showDiagnostic } from './status'
import { style } from './style'
import { table } from './table'

const DESCRIPTION_WIDTH = 72

const SECTIONS: [title: string, kinds: ComponentKind[]][] = [
  ['MCP servers', ['mcp']],
  ['Language servers', ['lsp']],
  ['Skills and commands', ['skill', 'command']],
  ['Hook packs', ['hook-pack']],
  ['Settings', ['settings']],
]

export function showPluginList(plugins: PluginRow[]): string {
  if (plugins.length === 0)
    return 'No plugins are installed. Try `plugboard plugins marketplace list starter`.'
  const rows = plugins.map(({ id, version, commit, format, enabled, counts, partsOff }) => [
    id,
    version ?? commit?.slice(0, 7) ?? '',
    FORMAT_LABELS[format],
    enabled ? 'on' : style.dim('off'),
    showCounts(counts, partsOff),
  ])
  return table(rows, { header: ['PLUGIN', 'VERSION', 'FORMAT', 'STATE', 'CONTENTS'] })
}

/** Such as "2 skills, 1 MCP server (needs setup)". */
export function showCounts(counts: Tally[], partsOff = 0): string {
  const describe = (row: Tally): string => {
    const { status, count } = row
    const note = status === 'works' || isForAgents(row) ? '' : ` (${status.replace('-', ' ')})`
    return badge(status, counted(count, nounOf(row)) + note)
  }
  const off = partsOff > 0 ? [style.dim(`${partsOff} off`)] : []
  return [...counts.map(describe), ...off].join(', ') || style.dim('nothing')
}

export function showPlugin(plugin: PluginView): string {
  const { id, components, diagnostics } = plugin
  const running = components.filter(({ status }) => status !== 'not-run')
  const notRun = components.filter(({ status }) => status === 'not-run')
  const routes = routeLines(plugin)
  const known = SECTIONS.flatMap(([, kinds]) => kinds)
  const sections: [string, ComponentView[]][] = [
    ...SECTIONS.map(([title, kinds]): [string, ComponentView[]] => [
      title,
      running.filter(({ kind }) => kinds.includes(kind)),
    ]),
    ['Other parts', running.filter(({ kind }) => !known.includes(kind))],
  ]
  return [
    heading(plugin),
    ...sections
      .filter(([, members]) => members.length > 0)
      .map(([title, members]) => `${style.bold(title)}\n${showComponents(id, members)}`),
    showNotRun('Handed to your agents', notRun.filter(isTakenByAnAgent)),
    showNotRun(
      STATUS_LABELS['not-run'],
      notRun.filter((component) => !isTakenByAnAgent(component)),
    ),
    routes.length > 0 && [style.bold('In your agents'), ...routes].join('\n'),
    components.every(isUnusable) && style.yellow('Nothing in this bundle runs in Plugboard.'),
    diagnostics.map(showDiagnostic).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}

function heading({
  id,
  name,
  displayName,
  description,
  formats,
  version,
  origin,
  commit,
  installed,
  enabled,
}: PluginView): string {
  const facts = [
    `${formats.map((format) => FORMAT_LABELS[format]).join(', ')} bundle`,
    version,
    `from ${origin}${commit ? ` at ${commit.slice(0, 7)}` : ''}`,
    installed ? (enabled ? 'on' : 'off') : 'not installed',
  ]
  const title = displayName ?? name
  return [
    `${style.bold(title)}${title === id ? '' : `  ${id}`}`,
    style.dim(facts.filter(Boolean).join(' · ')),
    description,
  ]
    .filter(Boolean)
    .join('\n')
}

function showComponents(pluginId: string, components: ComponentView[]): string {
  const lines = table(
    components.map(({ kind, name, status, enabled, transport, url, command, description }) => [
      badge(status),
      (kind === 'command' ? `/${name}` : name) + (enabled === false ? style.dim(' (off)') : ''),
      style.dim(
        transport
          ? `${transport}  ${url ?? command ?? ''}`
          : shorten(description ?? '', kind === 'settings' ? Infinity : DESCRIPTION_WIDTH),
      ),
    ]),
    { indent: '  ' },
  ).split('\n')
  const indent = ' '.repeat(4 + Math.max(...components.map(({ status }) => STATUS_LABELS[status].length)))
  return components
    .flatMap(({ serverId = pluginId, reason, caveat, remedy, tools = [] }, index) => {
      const fix = remedy && remedyCommand(remedy, pluginId, serverId)
      const notes = [reason, caveat, fix && style.cyan(`plugboard ${fix}`), ...tools]
      return [lines[index], ...notes.filter(Boolean).map((note) => indent + note)]
    })
    .join('\n')
}

function showNotRun(title: string, components: ComponentView[]): string | undefined {
  if (components.length === 0) return undefined
  const groups = new Map<string, ComponentView[]>()
  for (const component of components) {
    const key = `${nounOf(component)} ${component.reason}`
    groups.set(key, [...(groups.get(key) ?? []), component])
  }
  const lines = [...groups.values()].map((members) => {
    const { reason = '' } = members[0]!
    const line = `  ${counted(members.length, nounOf(members[0]!))}: ${members.map(({ name }) => name).join(', ')}`
    return isTakenByAnAgent(members[0]!) ? line : `${line}\n  ${style.dim(reason)}`
  })
  return [style.bold(title), ...lines].join('\n')
}
