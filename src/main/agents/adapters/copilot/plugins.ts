import { join } from 'node:path'
import { nonEmpty } from '../../../bundles'
import { describedWithTitle, withFrontmatter } from '../../../skills'
import { OUR_NAME } from '../../adapter'
import type { PluginFormat, PreparedSkill, PreparedSubagent } from '../../plugin-format'
import {
  manifestOf,
  marketplaceCatalogue,
  marketplaceRoot,
  marketplaceSettings,
} from '../../render/marketplace'
import { explainedBody } from '../../render/text'
import { allowedToolsOf, type ToolTable } from '../../render/tools'

/** Copilot accepts Claude Code's names for tools. */
const TOOLS: ToolTable = {
  ...Object.fromEntries(
    ['Read', 'Bash', 'Grep', 'Glob', 'WebFetch', 'WebSearch', 'Task', 'TodoWrite'].map((name) => [
      name,
      [name],
    ]),
  ),
  Write: ['Edit'],
  Edit: ['Edit'],
  MultiEdit: ['Edit'],
  Skill: ['skill'],
}

export const copilotPlugins: PluginFormat = {
  hookHost: 'copilot',
  dialect: 'copilot',
  abilities: ['model-picks-commands', 'projects', 'allowed-tools', 'tool-limits', 'runs-hooks-unasked'],
  needsTrustedProject: true,
  loads: /^((commands|agents)\/.*\.md|(\.github|\.plugin|extensions)\/.*|hooks\.json|lsp\.json)$/i,
  root: marketplaceRoot,
  commandMark: '/',
  // The user types `/plugin:skill`, but the model gets the bare name.
  skillName: (_, { slug }) => slug,
  commandName: ({ slug }) => slug,
  subagentName: (plugin, { slug }) => `${plugin}:${slug}`,
  listingBytes: ({ skills, subagents }, plugin) =>
    skills.count * 100 +
    skills.names +
    skills.descriptions +
    subagents.count * (plugin.length * 2 + 15) +
    subagents.names * 2 +
    subagents.descriptions,
  files: (plugin) =>
    Object.fromEntries([
      ['.claude-plugin/plugin.json', manifestOf(plugin)],
      ...plugin.skills.map(skillFile),
      ...plugin.subagents.map(subagentFile),
    ]),
  catalogue: marketplaceCatalogue,
  settings: (place, plugins) =>
    marketplaceSettings(place, plugins, ({ checkouts }) =>
      checkouts.map((checkout) => join(checkout, '.github', 'copilot', 'settings.local.json')),
    ),
}

function skillFile(skill: PreparedSkill): [string, string] {
  const values = {
    name: skill.slug,
    description: describedWithTitle(skill),
    'argument-hint': skill.argumentHint,
    'disable-model-invocation': skill.userOnly || undefined,
    'user-invocable': skill.modelOnly ? false : undefined,
    'allowed-tools': nonEmpty(skill.allowedTools),
  }
  return [`${skill.folder}/SKILL.md`, withFrontmatter(values, explainedBody(skill))]
}

function subagentFile(subagent: PreparedSubagent): [string, string] {
  const values = {
    name: subagent.slug,
    description: describedWithTitle(subagent),
    tools: allowedToolsOf(subagent, TOOLS, (name) => `${OUR_NAME}/${name}`),
    model: subagent.model,
  }
  return [`agents/${subagent.slug}.md`, withFrontmatter(values, subagent.prompt)]
}
