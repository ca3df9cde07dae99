import { AGENTS_KINDS, isUnusable, type ComponentKind, type Tally } from '../../../shared/components'
import { counted, FORMAT_LABELS, KIND_LABELS, STATUS_LABELS } from '../../../shared/labels'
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
  const rows = plugins.map(({ id, version, commit, format, enabled, counts }) => [
    id,
    version ?? commit?.slice(0, 7) ?? '',
    FORMAT_LABELS[format],
    enabled ? 'on' : style.dim('off'),
    showCounts(counts),
  ])
  return table(rows, { header: ['PLUGIN', 'VERSION', 'FORMAT', 'STATE', 'CONTENTS'] })
}

/** Such as "2 skills, 1 MCP server (needs setup)". */
export function showCounts(counts: Tally[]): string {
  const describe = ({ kind, status, count }: Tally): string => {
    const isForAgents = status === 'not-run' && AGENTS_KINDS.includes(kind)
    const note = status === 'works' || isForAgents ? '' : ` (${status.replace('-', ' ')})`
    return badge(status, counted(count, KIND_LABELS[kind]) + note)
  }
  return counts.map(describe).join(', ') || style.dim('nothing')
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
    const key = `${component.kind} ${component.reason}`
    groups.set(key, [...(groups.get(key) ?? []), component])
  }
  const lines = [...groups.values()].map((members) => {
    const { kind, reason = '' } = members[0]!
    const line = `  ${counted(members.length, KIND_LABELS[kind])}: ${members.map(({ name }) => name).join(', ')}`
    return isTakenByAnAgent(members[0]!) ? line : `${line}\n  ${style.dim(reason)}`
  })
  return [style.bold(title), ...lines].join('\n')
}
