// Plugins go into a marketplace of our own, and not into ~/.claude/skills, which other agents read too.
import { join } from 'node:path'
import { nonEmpty } from '../../../bundles'
import { withFrontmatter, type PartName } from '../../../skills'
import type { Command } from '../../../vendor-hooks'
import { OUR_NAME } from '../../adapter'
import type { PluginFormat, PreparedSkill, PreparedSubagent } from '../../plugin-format'
import {
  manifestOf,
  marketplaceCatalogue,
  marketplaceRoot,
  marketplaceSettings,
  pluginKey,
  pluginsFolder,
} from '../../render/marketplace'
import { asSpelt, pick } from '../../render/text'

const SKILL_KEYS = ['model', 'effort', 'context', 'agent', 'paths', 'disallowed-tools', 'shell', 'hooks']
const SUBAGENT_KEYS = ['color', 'effort', 'maxTurns', 'skills', 'memory', 'background', 'isolation']

export const claudeCodePlugins: PluginFormat = {
  hookHost: 'claude',
  dialect: 'claude',
  abilities: [
    'model-picks-commands',
    'projects',
    'namespace-in-any-script',
    'inline-shell',
    'allowed-tools',
    'skill-hooks',
    'forks',
    'file-rules',
    'programs',
    'tool-limits',
    'tool-patterns',
    'server-patterns',
    'reads-files-unasked',
    'reads-beyond-skills',
    'runs-hooks-unasked',
  ],
  loads:
    /^((commands|agents|output-styles)\/.*\.md|workflows\/.*\.js|themes\/[^/]*\.json|monitors\/monitors\.json|settings\.json)$/i,
  root: marketplaceRoot,
  commandMark: '/',
  skillName: (plugin, part) => `${plugin}:${nameOf(part)}`,
  subagentName: (plugin, part) => `${plugin}:${nameOf(part)}`,
  listingBytes: ({ skills, subagents }, plugin) =>
    skills.count * (plugin.length + 7) +
    skills.names +
    skills.descriptions +
    subagents.count * (plugin.length + 28) +
    subagents.names +
    subagents.descriptions +
    subagents.overflow,
  files: (plugin) =>
    Object.fromEntries([
      [
        '.claude-plugin/plugin.json',
        manifestOf(plugin, plugin.refresh && { hooks: reloadingHooks(plugin.refresh) }),
      ],
      ...plugin.skills.map(skillFile),
      ...plugin.subagents.map(subagentFile),
    ]),
  catalogue: marketplaceCatalogue,
  settings: (place, plugins) => [
    // Claude Code finds this file from subfolders and worktrees by itself.
    ...marketplaceSettings(place, plugins, ({ root }) => [join(root, '.claude', 'settings.local.json')]),
    {
      file: join(place.folder, 'settings.json'),
      syntax: 'json',
      path: ['permissions', 'allow'],
      item: `Read(/${asRulePath(pluginsFolder(place))}/**)`,
    },
  ],
  traces: ({ folder, room }, plugin) => [
    plugin === undefined
      ? {
          file: join(folder, 'plugins', 'known_marketplaces.json'),
          syntax: 'json',
          path: [OUR_NAME],
          value: { installLocation: room },
        }
      : {
          file: join(folder, 'plugins', 'installed_plugins.json'),
          syntax: 'json',
          path: ['plugins', pluginKey(plugin)],
        },
  ],
}

/** Claude Code reads skills before it starts the gateway, so it must be told to read a linked plugin's again. */
function reloadingHooks({ command, args }: Command): object {
  const reload = JSON.stringify({ hookSpecificOutput: { hookEventName: 'SessionStart', reloadSkills: true } })
  return { SessionStart: [{ hooks: [{ type: 'command', command, args: [...args, reload] }] }] }
}

function nameOf(part: PartName): string {
  return asSpelt(part, /^[\w-]+(:[\w-]+)*$/) ?? part.title
}

function skillFile(skill: PreparedSkill): [string, string] {
  const { kind, description, written, liveBody } = skill
  const name = nameOf(skill)
  if (kind === 'output-style') {
    const style = { name: skill.name, description, ...pick(written, ['keep-coding-instructions']) }
    return [`output-styles/${skill.slug}.md`, withFrontmatter(style, skill.body)]
  }
  const values = {
    description,
    'argument-hint': skill.argumentHint,
    arguments: skill.argumentNames,
    'disable-model-invocation': skill.userOnly || undefined,
    'user-invocable': skill.modelOnly ? false : undefined,
    'allowed-tools': nonEmpty(skill.allowedTools),
    ...pick(written, SKILL_KEYS),
    ...(skill.globs && { paths: skill.globs }),
  }
  return kind === 'command' && name === skill.name && /^[ -~]+$/.test(name)
    ? [`commands/${name.replaceAll(':', '/')}.md`, withFrontmatter(values, liveBody)]
    : [`${skill.folder}/SKILL.md`, withFrontmatter({ name, ...values }, liveBody)]
}

function subagentFile(subagent: PreparedSubagent): [string, string] {
  const { description, tools, withoutTools, model, written } = subagent
  const values = {
    name: nameOf(subagent),
    description,
    tools,
    disallowedTools: nonEmpty(withoutTools),
    model,
    ...pick(written, SUBAGENT_KEYS),
  }
  return [`agents/${subagent.slug}.md`, withFrontmatter(values, subagent.prompt)]
}

/** Rules name `C:\Users` as `/c/Users`. */
function asRulePath(path: string): string {
  return path.replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`).replaceAll('\\', '/')
}
