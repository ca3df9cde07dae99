import { PlugboardError } from '../base/errors'
import { isObject, own } from '../base/json'
import type { Home } from '../store/home'
import { readDocument, tableAt, withTable, type Document, type EditedDocument } from './config/document'
import { ENTRY_NAME, type Agent } from './registry'
import { gatewayCommand, launcherFile } from './launcher'

/** An agent's settings, and who holds the name `plugboard` in them. */
export interface Registration {
  document: Document
  holder: 'nobody' | 'us' | 'other'
}

const entryPath = (agent: Agent): string[] => [...agent.serversAt, ENTRY_NAME]

export async function readRegistration(home: Home, agent: Agent): Promise<Registration> {
  const document = await readDocument(agent.configFile, agent.syntax)
  const entry = own(tableAt(document, agent.serversAt), ENTRY_NAME)
  return { document, holder: entry === undefined ? 'nobody' : startsLauncher(home, entry) ? 'us' : 'other' }
}

/** Whatever else the user or the agent has added to an entry, it is ours while it starts our launcher. */
function startsLauncher(home: Home, entry: unknown): boolean {
  return isObject(entry) && [entry.command, entry.args].flat().includes(launcherFile(home))
}

/** The file with our entry in it; undefined where it is there already. */
export function planEntry(
  home: Home,
  agent: Agent,
  { document, holder }: Registration,
  replace = false,
): EditedDocument | undefined {
  if (holder === 'us') return undefined
  if (holder === 'other' && !replace) throw nameTaken(agent)
  return withTable(document, entryPath(agent), { ...gatewayCommand(home, agent.id), ...agent.entryExtras })
}

/** The file as it is now, with the entry as it was in `original` and no empty table that we made. */
export function planRemoval(agent: Agent, document: Document, original?: Document): EditedDocument {
  const former = original && own(tableAt(original, agent.serversAt), ENTRY_NAME)
  let edited = withTable(document, entryPath(agent), isObject(former) ? former : undefined)
  for (let path = agent.serversAt; original && path.length > 0; path = path.slice(0, -1)) {
    const table = tableAt(edited, path)
    const pruned = table && Object.keys(table).length === 0 && !tableAt(original, path)
    if (pruned) edited = withTable(edited, path, undefined)
  }
  return edited
}

export function nameTaken({ id, configFile }: Agent): PlugboardError {
  return new PlugboardError(
    'name-taken',
    `${configFile} already has a server called "${ENTRY_NAME}" that this Plugboard did not add.`,
    { hint: `Rename it, or run \`plugboard agents connect ${id} --force\`; disconnecting puts it back.` },
  )
}
