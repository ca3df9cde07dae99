import type { ConnectOptions, ConnectPreview, ConnectResult } from '../../../shared/views/agents'
import {
  findAgent,
  gatewaySetting,
  longestToolName,
  nameTaken,
  settingsEdits,
  settingsOf,
  thisMachine,
  withEdits,
  type Agent,
  type Registration,
} from '../../agents'
import { PlugboardError } from '../../base'
import {
  addConnection,
  circumstancesOf,
  connectionOf,
  keyName,
  placeOf,
  previewChanges,
  readLedger,
  registrationOf,
} from '../../delivery'
import { editConfig, withRealPaths, type Home } from '../../store'
import { gatewayBlocked, viewFault } from './faults'
import { viewOwnCopies } from './own-copies'
import { previewInputs, reconcileAgents, viewSetAside } from './refresh'
import { viewSkillFolder } from './skill-folders'

/** Changes nothing. Throws where connecting would. */
export function previewConnect(home: Home, id: string, options: ConnectOptions = {}): ConnectPreview {
  const agent = findAgent(thisMachine(), id)
  const ledger = readLedger(home)
  const inputs = previewInputs(home)
  const { setup } = inputs
  const edit = entryEdit(home, agent, registrationOf(home, ledger, agent), options)
  const { alsoMoved, skillFolder } = addConnection(ledger, agent, options.skills ?? true)
  const connection = connectionOf(ledger, agent)!
  return {
    agent: agent.id,
    name: agent.name,
    file: agent.configFile,
    edit,
    changes: previewChanges(ledger, inputs),
    pluginsGoTo:
      connection.route === 'plugins' ? placesForPlugins(agent, placeOf(home, connection)) : undefined,
    alsoMoved: alsoMoved.map(({ name }) => name),
    skillFolder: skillFolder && viewSkillFolder(ledger, skillFolder),
    defaults: {
      maxToolNameLength: settingsOf(setup.config, agent.id).maxToolNameLength
        ? undefined
        : longestToolName(agent),
    },
    withheld: viewOwnCopies(circumstancesOf(setup, ledger, connection).ownCopies),
  }
}

export async function connectAgent(
  home: Home,
  id: string,
  options: ConnectOptions = {},
): Promise<ConnectResult> {
  const agent = findAgent(thisMachine(), id)
  // The preview reads every file that is needed, so a damaged one stops this before anything is written.
  const preview = previewConnect(home, id, options)
  await editConfig(home, (config) => {
    // An empty list means to withhold nothing, not even the agent's own copies. The preview said that those
    // are withheld.
    const { withoutPlugins, withoutServers } = settingsOf(config, agent.id)
    const unlessEmpty = (list?: string[]): null | undefined => (list?.length === 0 ? null : undefined)
    return settingsEdits(agent.id, {
      ...preview.defaults,
      withoutPlugins: unlessEmpty(withoutPlugins),
      withoutServers: unlessEmpty(withoutServers),
    })
  })
  let { edit } = preview
  const { ledger, files, setAside } = await reconcileAgents(home, {
    change(current) {
      edit = entryEdit(home, agent, registrationOf(home, current, agent), options)
      addConnection(current, agent, options.skills ?? true)
    },
    afresh: (current) => [connectionOf(current, agent)!.id],
  })
  const faults = ledger.faults.map((fault) => viewFault(ledger, fault))
  if (registrationOf(home, ledger, agent).holder !== 'us') {
    const {
      code = 'cannot-edit',
      message = '',
      hint,
    } = ledger.faults.find(({ recipient }) => recipient === connectionOf(ledger, agent)!.id) ?? {}
    await (await import('./disconnect')).disconnectAgent(home, agent.id)
    throw new PlugboardError(code, message, { hint })
  }
  return {
    ...preview,
    edit,
    skillFolder: preview.skillFolder && viewSkillFolder(ledger, preview.skillFolder.id),
    backup: files.get(agent.configFile)?.backup,
    setAside: viewSetAside(setAside),
    diagnostics: [...faults, ...gatewayBlocked(agent)],
  }
}

function entryEdit(
  home: Home,
  agent: Agent,
  { document, holder }: Registration,
  { replace }: ConnectOptions,
): ConnectPreview['edit'] {
  if (holder === 'us') return undefined
  if (holder === 'other' && !replace) throw nameTaken(agent)
  const { path, value } = gatewaySetting(withRealPaths(home), agent)
  const action = document.text === undefined ? 'create' : holder === 'other' ? 'replace' : 'add'
  return { action, ...withEdits(document, [[path, value]]).added }
}

/** Where any plugin that is installed later will go. */
function placesForPlugins(
  { plugins: format }: Agent,
  place: ReturnType<typeof placeOf>,
): ConnectPreview['pluginsGoTo'] {
  if (!format) return undefined
  const sample = { name: 'PLUGIN', root: format.root(place, 'PLUGIN'), everywhere: true, exceptions: [] }
  return {
    folders: [sample.root, ...(format.subagents?.folders(place, sample) ?? []).map(({ path }) => path)],
    keys: format.settings(place, [sample]).map((setting) => ({ file: setting.file, key: keyName(setting) })),
  }
}
