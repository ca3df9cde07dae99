import { existsSync, readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import { parseEnv } from 'node:util'
import { ifExists, LIMITS, readText, type JsonObject } from '../../../base'
import { listOf, textOf, textsOf } from '../../../bundles'
import { OUR_NAME, type Agent } from '../../adapter'
import { readDocument } from '../../config/document'
import type { Holdings, TheirPlugin, ToolRule, ToolRules } from '../../import/model'
import { foldersIn, jsonSetting, objectAt, readJsonObject } from '../../import/their-files'
import type { Setting } from '../../plugin-format'

const EFFECTS: Record<string, ToolRule['effect']> = { deny: 'deny', ask_user: 'ask', allow: 'allow' }

const serverSwitches = ({ folder }: Agent): string => join(folder, 'mcp-server-enablement.json')
const serverKey = (name: string): string => name.trim().toLowerCase()

export function geminiHoldings(agent: Agent, config: JsonObject): Holdings {
  const store = join(agent.folder, 'extensions')
  const file = join(store, 'extension-enablement.json')
  const enablement = readJsonObject(file)
  const plugins = foldersIn(store)
    .filter((folder) => !basename(folder).startsWith(`${OUR_NAME}-`))
    .flatMap((folder) => extensionIn(folder, file, enablement))

  const switches = readJsonObject(serverSwitches(agent))
  const { allowed, excluded } = objectAt(config, 'mcp')
  const lists = (list: unknown, name: string): boolean =>
    textsOf(list).some((entry) => serverKey(entry) === serverKey(name))
  const blocksServer = (name: string): boolean =>
    lists(excluded, name) ||
    (Array.isArray(allowed) && !lists(allowed, name)) ||
    objectAt(switches, serverKey(name)).enabled === false
  return { plugins, marketplaces: [], blocksServer }
}

export function geminiServerSwitch(agent: Agent, name: string): Setting {
  return jsonSetting(serverSwitches(agent), [serverKey(name), 'enabled'], { value: false })
}

/** Sensitive settings lie in the keychain, which is never opened. */
function extensionIn(installed: string, file: string, enablement: JsonObject): TheirPlugin[] {
  const { type, source, ref } = readJsonObject(join(installed, '.gemini-extension-install.json'))
  const from = textOf(source)
  const folder = type === 'link' && from ? from : installed
  if (!existsSync(join(folder, 'gemini-extension.json'))) return []
  const name = basename(installed)
  const isLocal = type === 'local' && from && existsSync(from)
  return [
    {
      name,
      folder,
      ...whereOn(textsOf(objectAt(enablement, name).overrides)),
      switchOff: jsonSetting(file, [name, 'overrides'], { item: '!/*' }),
      // A release holds built files that its repository lacks, so only a clone is updated from there.
      source:
        type === 'git' && from
          ? { kind: 'git', url: from, ref: textOf(ref) }
          : isLocal
            ? { kind: 'folder', path: from }
            : undefined,
      options: parseEnv(ifExists(() => readText(join(installed, '.env'), LIMITS.manifestBytes)) ?? ''),
    },
  ]
}

/**
 * Reads where an extension is on. Each override names a folder, with a leading `!` for off, and the last one
 * that contains a project wins. What holds for the home folder is taken to hold everywhere.
 */
function whereOn(overrides: string[]): Pick<TheirPlugin, 'enabled' | 'projects' | 'exceptProjects'> {
  const home = `/${homedir().replaceAll('\\', '/').replace(/^\//, '')}/`
  const rules = overrides.map((rule) => ({
    isOn: !rule.startsWith('!'),
    folder: rule.replace(/^!|\*$/g, ''),
  }))
  const isOnIn = (path: string): boolean =>
    rules.findLast(({ folder }) => path.startsWith(folder))?.isOn ?? true
  const enabled = isOnIn(home)
  const others = rules
    .filter(({ folder }) => isOnIn(folder) !== enabled)
    .map(({ folder }) => folder.replace(/^\/(?=\w:)|\/$/g, ''))
  return { enabled, [enabled ? 'exceptProjects' : 'projects']: others }
}

export function geminiToolRules({ folder, configFile }: Agent, config: JsonObject): ToolRules {
  const inSettings = (effect: ToolRule['effect'], list: unknown): ToolRule[] =>
    textsOf(list).flatMap((written) => {
      const glob = written.replace(/^(?!mcp_)(.+?)__/, 'mcp_$1_')
      return glob.startsWith('mcp_') ? { effect, glob, written, file: configFile } : []
    })
  const trusted = Object.keys(objectAt(config, 'mcpServers')).filter(
    (name) => objectAt(config, 'mcpServers', name).trust === true,
  )
  const policies = (ifExists(() => readdirSync(join(folder, 'policies'))) ?? []).filter((name) =>
    name.endsWith('.toml'),
  )
  return {
    prefixOf: (server) => `mcp_${server}_`,
    rules: [
      ...inSettings('deny', objectAt(config, 'tools').exclude),
      ...inSettings('allow', objectAt(config, 'tools').allowed),
      ...trusted.map((name) => ({
        effect: 'allow' as const,
        glob: `mcp_${name}_*`,
        written: 'trust: true',
        file: configFile,
      })),
      ...policies.flatMap((name) => policyRules(join(folder, 'policies', name))),
    ],
  }
}

function policyRules(file: string): ToolRule[] {
  return listOf(readDocument(file, 'toml').value.rule).flatMap((rule) => {
    const { mcpName, toolName = '*', decision, modes } = objectAt(rule)
    const effect = EFFECTS[textOf(decision) ?? '']
    const server = textOf(mcpName)
    // A rule that holds only in other modes, such as plan mode, is left out.
    if (!effect || (Array.isArray(modes) && !modes.includes('default'))) return []
    const globs = textsOf(toolName).map((tool) => (server ? `mcp_${server}_${tool}` : tool))
    return globs
      .filter((glob) => glob.startsWith('mcp_'))
      .map((glob) => ({ effect, glob, written: glob, file }))
  })
}
