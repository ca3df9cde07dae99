import { mkdirSync } from 'node:fs'
import { own } from '../base'
import { DATA_VARIABLES, PROJECT_VARIABLES, ROOT_VARIABLES } from '../bundles'
import type { PluginContext } from '../settings'
import { folderOf } from './files'
import type { InstalledSkill } from './library'

/** Who reads a skill. What is not known stays as written, for the agent's host to fill in. */
export interface Reader {
  /** Where a copy of the plugin lies, and the skill's folder in it. */
  copy?: { root: string; folder: string }
  workspace?: string
  sessionId?: string
  /** A model will act on the text, so a data folder that it names must be there. */
  acts?: boolean
}

// Narrower than a server's placeholders: prose is full of examples, such as `${HOME}` and `${__dirname}`.
const PLACEHOLDER = /\$\{user_config\.(\w+)\}|\$\{(\w+)(?::-[^{}]*)?\}|\$(\w+)(?=\/)/g

export function fillPlaceholders(text: string, skill: InstalledSkill, reader: Reader): string {
  if (!text.includes('$')) return text
  return text.replace(PLACEHOLDER, (written, option?: string, braced?: string, bare?: string) => {
    const value = option ? optionValue(skill.plugin, option) : variableValue(braced ?? bare!, skill, reader)
    return value ?? written
  })
}

function variableValue(name: string, skill: InstalledSkill, reader: Reader): string | undefined {
  const { root, dataDir } = skill.plugin
  if (name === 'CLAUDE_SESSION_ID') return reader.sessionId
  if (name === 'CLAUDE_SKILL_DIR') return reader.copy?.folder ?? folderOf(skill)
  if (ROOT_VARIABLES.includes(name)) return reader.copy?.root ?? root
  if (PROJECT_VARIABLES.includes(name)) return reader.workspace
  if (!DATA_VARIABLES.includes(name)) return undefined
  if (reader.acts) mkdirSync(dataDir, { recursive: true })
  return dataDir
}

function optionValue({ options, optionValues }: PluginContext, key: string): string | undefined {
  const option = options.find((candidate) => candidate.key === key)
  if (!option || option.sensitive) return undefined
  return String(own(optionValues, key) ?? option.default ?? '')
}
