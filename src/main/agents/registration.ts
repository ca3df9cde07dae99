// The gateway's entry among an agent's MCP servers.
import { basename } from 'node:path'
import { isObject, PlugboardError, realPathOf, type JsonObject } from '../base'
import type { Home } from '../store'
import { OUR_NAME, type Agent } from './adapter'
import { readDocument, valueIn, type SettingsDocument } from './config/document'
import { gatewayCommand, launcherFile } from './launcher'
import type { Setting } from './plugin-format'

/** An agent's settings, and who holds the name `plugboard` in them. */
export interface Registration {
  document: SettingsDocument
  holder: 'nobody' | 'us' | 'other'
}

export function gatewayEntry(home: Home, agentId: string, agent?: Agent): JsonObject {
  const start = gatewayCommand(home, agentId)
  return agent?.serverEntry?.(start) ?? { ...start }
}

export function gatewaySetting(home: Home, agent: Agent): Setting {
  const { id, configFile, syntax, serversAt } = agent
  const value = gatewayEntry(home, id, agent)
  return { file: configFile, syntax, path: [...serversAt, OUR_NAME], value, starts: launcherFile(home) }
}

/** `formerLauncher` is the one that we wrote there before the home folder was moved. */
export function readRegistration(home: Home, agent: Agent, formerLauncher?: string): Registration {
  const document = readDocument(agent.configFile, agent.syntax)
  const entry = valueIn(document, [...agent.serversAt, OUR_NAME])
  const isOurs = [launcherFile(home), formerLauncher].some((file) => file && startsLauncher(entry, file))
  return { document, holder: entry === undefined ? 'nobody' : isOurs ? 'us' : 'other' }
}

/** The launcher that an entry starts, of whichever state folder. */
export function launcherOf(entry: unknown): string | undefined {
  const words: unknown[] = isObject(entry) ? [entry.command, entry.args].flat() : []
  return words.find(
    (word): word is string =>
      typeof word === 'string' && /^plugboard(\.cmd)?$/.test(basename(word)) && word !== basename(word),
  )
}

/** Whether the entry starts this launcher, which makes it ours whatever else has been added to it. */
export function startsLauncher(entry: unknown, launcher: string): boolean {
  const started = launcherOf(entry)
  return started !== undefined && realPathOf(started) === realPathOf(launcher)
}

export function nameTaken({ id, configFile }: Agent): PlugboardError {
  return new PlugboardError(
    'name-taken',
    `${configFile} already has a server called "${OUR_NAME}" that this Plugboard did not add.`,
    { hint: `Rename it, or run \`plugboard agents connect ${id} --force\`; disconnecting puts it back.` },
  )
}
