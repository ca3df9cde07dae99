import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { ImportItem } from '../../../shared/views/agents'
import { serverIdentity, type Agent, type Inventory } from '../../agents'
import { describeError, own, validate, type JsonObject } from '../../base'
import { nonEmpty, readMcpEntry } from '../../bundles'
import { toolPolicySchema, type Config, type ConfigEdit } from '../../store'
import { maySignIn, SIGN_IN_AGAIN } from './import-differences'
import { describeRule, type RulesOn } from './import-rules'

export interface ConfigImport {
  item: ImportItem
  /** Present where it is new. */
  edit?: ConfigEdit
}

/** `bundled` are the names of the plugins' servers, which an entry of the same name would replace. */
export function planServers(
  config: Config,
  bundled: string[],
  { servers, serverNames, diagnostics }: Inventory,
  agent: Agent,
  rulesOn: RulesOn,
): ConfigImport[] {
  const ours = Object.entries(config.mcp?.servers ?? {})
  const known = new Map(ours.map(([name, entry]) => [serverIdentity(entry), name]))
  const taken = new Set([...ours.map(([name]) => name), ...bundled])

  return Object.entries(servers).map(([name, written]): ConfigImport => {
    try {
      // A file that could not be read may be the one that blocks it.
      const isInDoubt = diagnostics.length > 0 && written.enabled !== false
      const entry = isInDoubt ? { ...written, enabled: false } : written
      const rules = rulesOn(own(serverNames, name) ?? name).map((rule) => describeRule(agent, rule))
      const facts = describeServer(name, entry)
      const present = known.get(serverIdentity(entry))
      if (present !== undefined) return { item: { id: present, state: 'present', ...facts } }
      let id = name
      while (taken.has(id)) id += `-${agent.id}`
      taken.add(id)
      const notes = [
        id !== name && `Another server is called "${name}".`,
        isInDoubt && `It arrives switched off, since not all the settings of ${agent.name} could be read.`,
        entry.envFile && 'Its envFile is not read: add those variables to its env.',
      ]
      const reason = notes.filter(Boolean).join(' ') || undefined
      return {
        item: {
          id,
          state: 'new',
          reason,
          ...facts,
          differences: nonEmpty([...rules, ...(maySignIn(entry) ? [SIGN_IN_AGAIN] : [])]),
        },
        edit: [['mcp', 'servers', id], entry],
      }
    } catch (error) {
      return { item: { id: name, state: 'skipped', reason: describeError(error).message } }
    }
  })
}

/** Arguments and URL paths often hold keys, so only the program or the host is named. */
function describeServer(name: string, entry: JsonObject): Partial<ImportItem> {
  const server = readMcpEntry(name, entry)
  const detail = 'url' in server ? URL.parse(server.url)?.host : basename(server.command.split(/\s+-/)[0]!)
  return { detail, enabled: !server.disabled }
}

/** A glob such as `web_*` means OpenClaw's own tools. */
const NAMES_OUR_TOOLS = /__|^\*|^bundle-|^group:plugins$/i

/** Deny rules are added to the user's; no other value of theirs is replaced. */
export function planPolicy({ tools: ours = {} }: Config, { tools = {} }: Inventory): ConfigImport[] {
  return (['profile', 'allow', 'deny'] as const).flatMap((key): ConfigImport | [] => {
    if (tools[key] === undefined) return []
    const id = `tools.${key}`
    const skip = (reason: string): ConfigImport => ({ item: { id, state: 'skipped', reason } })
    try {
      const theirs = validate(toolPolicySchema, { [key]: tools[key] }, id)
      const detail = [theirs[key]].flat().join(', ')
      const value = key === 'deny' ? [...new Set([...(ours.deny ?? []), ...theirs.deny!])] : theirs[key]
      if (isDeepStrictEqual(ours[key] ?? [], value)) return { item: { id, state: 'present', detail } }
      if (key !== 'deny' && ours[key] !== undefined) return skip('Plugboard has a value of its own.')
      if (theirs.allow && !theirs.allow.some((rule) => NAMES_OUR_TOOLS.test(rule))) {
        return skip("It names only OpenClaw's own tools, and would hide every tool from every agent.")
      }
      return { item: { id, state: 'new', detail }, edit: [['tools', key], value] }
    } catch (error) {
      return skip(describeError(error).message)
    }
  })
}
