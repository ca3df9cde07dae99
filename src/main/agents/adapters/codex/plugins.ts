// Codex reads plugins from its cache alone, and subagents from outside any plugin.
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { CODEX_USER_ONLY, describedWithTitle, withFrontmatter } from '../../../skills'
import { OUR_NAME } from '../../adapter'
import type {
  Files,
  PluginFormat,
  PreparedPlugin,
  PreparedSkill,
  PreparedSubagent,
  Setting,
} from '../../plugin-format'
import { manifestOf, pluginKey } from '../../render/marketplace'
import { asciiName, asSpelt, explainedBody, namespaced, withFolderNamed } from '../../render/text'

export const codexPlugins: PluginFormat = {
  hookHost: 'codex',
  dialect: 'codex',
  abilities: ['model-picks-commands', 'projects', 'reads-files-unasked', 'reads-beyond-skills'],
  needsTrustedProject: true,
  // It would ask to connect the servers that a skill's openai.yaml names, which the gateway has.
  loads: /^(\.app\.json|skills\/.*\/agents\/openai\.yaml)$/i,
  root: ({ folder }, name) => join(folder, 'plugins', 'cache', OUR_NAME, name, 'local'),
  commandMark: '$',
  skillName: namespaced,
  commandName: asciiName,
  subagentName: namespaced,
  // Skills are listed by name and file, with no description.
  preambleBytes: 2000,
  listingBytes: ({ skills, subagents }, plugin) =>
    skills.count * (plugin.length * 2 + 42) +
    skills.names * 2 +
    subagents.count * (plugin.length + 12) +
    subagents.names +
    subagents.descriptions,
  files: (plugin) =>
    Object.assign(
      { '.codex-plugin/plugin.json': manifestOf(plugin) },
      ...plugin.skills.map((skill) => skillFiles(plugin, skill)),
    ) as Files,
  subagents: {
    folders({ folder }, { name, everywhere, exceptions }) {
      const below = (parent: string): string => join(parent, 'agents', `${OUR_NAME}-${name}`)
      if (everywhere) return [{ path: below(folder) }]
      return exceptions.flatMap((project) =>
        project.checkouts.map((checkout) => ({ path: below(join(checkout, '.codex')), project })),
      )
    },
    files: ({ name, subagents }) =>
      Object.fromEntries(subagents.map((subagent) => [`${subagent.slug}.toml`, roleOf(name, subagent)])),
  },
  // Codex shows its model only the first words of a server's instructions, but all of a role's description.
  catalogue: ({ folder }, _, onDemand) =>
    onDemand
      ? { folder: join(folder, 'agents', OUR_NAME), files: { 'on-demand.toml': standInRole(onDemand) } }
      : undefined,
  settings: ({ configFile }, plugins) =>
    plugins.flatMap(({ name, everywhere, exceptions }): Setting[] => {
      const key = { syntax: 'toml' as const, path: ['plugins', pluginKey(name)] }
      return [
        { ...key, file: configFile, value: { enabled: everywhere } },
        ...exceptions.flatMap((project) =>
          project.checkouts.map((checkout) => ({
            ...key,
            file: join(checkout, '.codex', 'config.toml'),
            value: { enabled: !everywhere },
            project,
          })),
        ),
      ]
    }),
}

/** Only a name in ASCII can be typed, and Codex lists no descriptions. So one in another script is there twice. */
function skillFiles(plugin: PreparedPlugin, skill: PreparedSkill): Files {
  const { folder, title, userOnly, modelOnly } = skill
  const [typed, listed] = [asciiName(skill), asSpelt(skill) ?? title]
  const filesIn = (at: string, name: string, body: string, isTyped: boolean): Files => ({
    [`${at}/SKILL.md`]: withFrontmatter(
      { name, description: isTyped ? describedWithTitle(skill) : skill.description },
      body,
    ),
    ...(isTyped && { [`${at}/${CODEX_USER_ONLY.path}`]: CODEX_USER_ONLY.text }),
  })
  const body = explainedBody(skill)
  if (userOnly) return filesIn(folder, typed, body, true)
  return {
    ...filesIn(folder, listed, body, false),
    ...(typed !== listed &&
      !modelOnly &&
      filesIn(`${folder}.typed`, typed, withFolderNamed(body, plugin, skill), true)),
  }
}

function standInRole(onDemand: string): string {
  return stringify({
    name: `${OUR_NAME}:on-demand`,
    description: `Stands in for a subagent that is not listed; name that in the task. ${onDemand}`,
    developer_instructions: `Find the subagent that your task names with the ${OUR_NAME} tool skills_search. Read its instructions with skills_read, and follow them.`,
  })
}

/** Codex cannot limit a subagent's tools, so the subagent is at least told. */
function roleOf(plugin: string, subagent: PreparedSubagent): string {
  const { description, prompt, tools, withoutTools, model } = subagent
  const instructions = [
    prompt,
    tools && `Do only what these tools could do: ${tools.join(', ') || 'none'}.`,
    withoutTools.length > 0 && `Do nothing that would need these tools: ${withoutTools.join(', ')}.`,
  ]
  return stringify({
    name: namespaced(plugin, subagent),
    description,
    developer_instructions: instructions.filter(Boolean).join('\n\n') || description,
    model,
  })
}
