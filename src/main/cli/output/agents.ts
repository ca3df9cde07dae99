import { dirname } from 'node:path'
import { counted } from '../../../shared/labels'
import type {
  AgentsView,
  AgentView,
  Change,
  ConnectPreview,
  ConnectResult,
  DisconnectAllResult,
  Overlap,
  SkillFolderView,
} from '../../../shared/views/agents'
import { someOf } from '../../bundles'
import { showNews, showSetAside } from './news'
import { showDiagnostic } from './status'
import { style } from './style'
import { table } from './table'

/** Past this many folders side by side, a preview names their parent. `--json` has them all. */
const MOST_FOLDERS = 8

export function showAgents({ agents, skillFolders, setAside }: AgentsView): string {
  const rows = agents.map((agent) => [
    agent.id + (agent.fromDocs ? ' *' : ''),
    stateOf(agent),
    agent.lastCallAt ? new Date(agent.lastCallAt).toLocaleString() : '',
    agent.found ? agent.configFile : '',
  ])
  const foldersOn = skillFolders.filter(({ linked }) => linked)
  return [
    table(rows, { header: ['AGENT', 'STATE', 'LAST CALL', 'SETTINGS FILE'] }),
    style.dim('* Supported from its documentation; it has not been run against Plugboard.'),
    ...agents.flatMap(notesOf),
    ...showSetAside(setAside),
    ...(foldersOn.length > 0 ? ['', showSkillFolders(foldersOn)] : []),
  ].join('\n')
}

function stateOf({ connected, found, problem }: AgentView): string {
  if (problem) return style.red('cannot connect')
  return connected ? style.green('connected') : found ? 'not connected' : style.dim('not found')
}

function notesOf({
  id,
  name,
  connected,
  problem,
  settings,
  ownCopies,
  twice,
  diagnostics,
}: AgentView): string[] {
  if (problem) return [showDiagnostic({ severity: 'error', ...problem })]
  const withheld = namesOf({ plugins: settings.withoutPlugins ?? [], servers: settings.withoutServers ?? [] })
  const message = `${name} gets these twice, from its own set-up and from Plugboard: ${namesOf(twice)}.`
  const hint = `Run \`plugboard agents connect ${id}\` to stop serving them to it.`
  return [
    connected && withheld && `Not served to ${name}: ${withheld}.`,
    showWithheld(name, ownCopies),
    namesOf(twice) && showDiagnostic({ severity: 'warning', code: 'twice', message, hint }),
    ...diagnostics.map(showDiagnostic),
  ].flatMap((line) => line || [])
}

export function showSkillFolders(folders: SkillFolderView[]): string {
  const rows = folders.map(({ id, path, linked, count, readers }) => [
    id,
    linked ? style.green(counted(count, 'skill')) : 'off',
    path,
    readers.join(', '),
  ])
  return [
    table(rows, { header: ['SKILLS', 'STATE', 'FOLDER', 'READ BY'] }),
    ...folders.flatMap(({ diagnostics }) => diagnostics.map(showDiagnostic)),
  ].join('\n')
}

/** Worded to fit both before and after. */
export function showConnection(preview: ConnectPreview): string {
  const pluginsGoTo = preview.changes.some(({ action }) => action === 'create-folder')
    ? undefined
    : preview.pluginsGoTo
  const { name, file, edit, changes, alsoMoved, skillFolder, defaults, withheld } = preview
  const places = {
    create: 'a new file',
    add: `from line ${edit?.line}`,
    replace: 'in place of the entry of that name',
  }
  const others = changes.filter(({ path, keys = [] }) => path !== file || keys.length > 1)
  return [
    edit ? `${style.bold(file)}, ${places[edit.action]}:` : `${style.bold(file)} has the entry already.`,
    ...(edit?.text.split('\n').map((line) => style.green(`+ ${line}`)) ?? []),
    showChanges(others),
    pluginsGoTo && `Each plugin goes to ${pluginsGoTo.folders.join(' and ')}.`,
    ...(pluginsGoTo?.keys.map(({ file: keyFile, key }) => style.dim(`  ${keyFile}: ${key}`)) ?? []),
    skillFolder && `Skills and commands go to ${skillFolder.path}.`,
    alsoMoved.length > 0 &&
      `These shared a skills folder with ${name}, and get plugins of their own too: ${alsoMoved.join(', ')}.`,
    defaults.maxToolNameLength &&
      `Tool names: at most ${defaults.maxToolNameLength} characters, since ${name} adds a prefix.`,
    showWithheld(name, withheld),
  ]
    .filter(Boolean)
    .join('\n')
}

export function showChanges(changes: Change[]): string {
  const verbs = {
    'create-file': 'new',
    'edit-file': 'edit',
    'create-folder': 'new',
    'remove-folder': 'remove',
  }
  const groups = new Map<string, Change[]>()
  for (const change of changes) {
    const key = change.keys ? change.path : `${change.action} ${parentOf(change.path)}`
    groups.set(key, [...(groups.get(key) ?? []), change])
  }
  const rows = [...groups.values()].flatMap((group) =>
    group.length > MOST_FOLDERS
      ? [[verbs[group[0]!.action], `${counted(group.length, 'folder')} in ${parentOf(group[0]!.path)}`]]
      : group.map(({ action, path, keys }) => [
          verbs[action],
          keys ? `${path} ${style.dim(`(${someOf(keys)})`)}` : `${path}/`,
        ]),
  )
  return rows.length > 0 ? table(rows, { indent: '  ' }) : ''
}

/** Codex keeps each plugin one folder further down. */
const parentOf = (folder: string): string => dirname(folder.replace(/[\\/]local$/, ''))

export function showConnected(result: ConnectResult): string {
  const { name, edit, changes, backup } = result
  return [
    showNews(result),
    backup && style.dim(`Backup: ${backup}`),
    `${name} is connected.${edit || changes.length > 0 ? ' Restart it to load Plugboard.' : ''}`,
  ]
    .filter(Boolean)
    .join('\n')
}

export function showDisconnected({ agents, unlinked, setAside }: DisconnectAllResult): string {
  const lines = agents.map(({ name, file, outcome }) => {
    const outcomes = {
      restored: `${name} is disconnected. ${file} is as it was before.`,
      removed: `${name} is disconnected. Only what Plugboard wrote was taken out of ${file}.`,
      'not-connected': `${name} was not connected.`,
    }
    return outcomes[outcome]
  })
  const folders = unlinked.map((path) => `Removed Plugboard's skills from ${path}.`)
  return [...lines, ...folders, ...showSetAside(setAside)].join('\n') || 'No agent was connected.'
}

export function showWithheld(agentName: string, withheld: Overlap): string {
  const names = namesOf(withheld)
  return names && `Not served to ${agentName} for as long as it has its own copy: ${names}.`
}

function namesOf({ plugins, servers }: Overlap): string {
  return [...plugins, ...servers].join(', ')
}
