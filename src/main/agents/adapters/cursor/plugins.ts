import { join } from 'node:path'
import { describedWithTitle, withFrontmatter, type PartName } from '../../../skills'
import { OUR_NAME } from '../../adapter'
import type { PluginFormat, PreparedSkill, PreparedSubagent } from '../../plugin-format'
import { manifestOf } from '../../render/marketplace'
import { explainedBody, pick } from '../../render/text'

const WRITING_TOOLS = /^(Write|Edit|MultiEdit|NotebookEdit|Bash)\b/

const subagentName = (plugin: string, { slug }: PartName): string => `${plugin}-${slug}`

export const cursorPlugins: PluginFormat = {
  hookHost: 'cursor',
  dialect: 'cursor',
  abilities: [
    'model-picks-commands',
    'file-rules',
    'reads-files-unasked',
    'reads-beyond-skills',
    'runs-hooks-unasked',
  ],
  loadsContext: true,
  loads: /^((commands|agents|rules)\/.*\.(md|mdc|markdown|txt)|\.cursor\/.*)$/i,
  root: ({ folder }, name) => join(folder, 'plugins', 'local', `${OUR_NAME}-${name}`),
  // A skill's name must be that of its folder.
  skillName: (_, { slug }) => slug,
  subagentName,
  listingBytes: ({ skills, subagents }, plugin, root) =>
    skills.count * (root.length + 60) +
    skills.names +
    skills.descriptions +
    subagents.count * (plugin.length + 10) +
    subagents.names +
    subagents.descriptions,
  files: (plugin) =>
    Object.fromEntries([
      ['.cursor-plugin/plugin.json', manifestOf(plugin)],
      ...plugin.skills.map(skillFile),
      ...plugin.subagents.map((subagent) => subagentFile(plugin.name, subagent)),
      ...(plugin.context
        ? [[`rules/${OUR_NAME}-always.mdc`, withFrontmatter({ alwaysApply: true }, plugin.context)] as const]
        : []),
    ]),
  settings: () => [],
}

function skillFile(skill: PreparedSkill): [string, string] {
  const description = describedWithTitle(skill)
  if (skill.kind === 'rule') {
    const values = {
      description: skill.userOnly ? undefined : description,
      globs: skill.globs,
      alwaysApply: false,
    }
    return [`rules/${skill.slug}.mdc`, withFrontmatter(values, skill.body)]
  }
  const values = { name: skill.slug, description, 'disable-model-invocation': skill.userOnly || undefined }
  return [`${skill.folder}/SKILL.md`, withFrontmatter(values, explainedBody(skill))]
}

function subagentFile(plugin: string, subagent: PreparedSubagent): [string, string] {
  const { tools, withoutTools, model, written } = subagent
  const isReadOnly = tools ? !tools.some((tool) => WRITING_TOOLS.test(tool)) : withoutTools.includes('Write')
  const values = {
    name: subagentName(plugin, subagent),
    description: describedWithTitle(subagent),
    model,
    readonly: isReadOnly || undefined,
    ...pick(written, ['is_background']),
  }
  return [`agents/${subagent.slug}.md`, withFrontmatter(values, subagent.prompt)]
}
