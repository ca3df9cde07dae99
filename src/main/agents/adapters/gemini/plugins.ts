// Each plugin is an extension. The model picks from skills, and the user types commands.
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import {
  describedWithTitle,
  splitAtShell,
  withArgumentsExplained,
  withFrontmatter,
  type PartName,
} from '../../../skills'
import { OUR_NAME } from '../../adapter'
import type {
  Files,
  PluginFormat,
  PreparedPlugin,
  PreparedSkill,
  PreparedSubagent,
} from '../../plugin-format'
import { asciiName, asJson, explainedBody, withFolderNamed } from '../../render/text'
import { allowedToolsOf, type ToolTable } from '../../render/tools'

const CONTEXT_FILE = 'GEMINI.md'

const TOOLS: ToolTable = {
  Read: ['read_file'],
  Write: ['write_file'],
  Edit: ['replace'],
  MultiEdit: ['replace'],
  Bash: ['run_shell_command'],
  Grep: ['grep_search'],
  Glob: ['glob', 'list_directory'],
  LS: ['list_directory'],
  WebFetch: ['web_fetch'],
  WebSearch: ['google_web_search'],
  Skill: ['activate_skill'],
}

const extensionName = (plugin: string): string => `${OUR_NAME}-${plugin}`

// Names are shared by all extensions and may hold no colon. No plugin's name holds an underscore.
const skillName = (plugin: string, { title }: PartName): string => `${plugin}_${title}`
const subagentName = (plugin: string, { slug }: PartName): string => `${plugin}_${slug}`

export const geminiPlugins: PluginFormat = {
  hookHost: 'gemini',
  dialect: 'gemini',
  abilities: [
    'projects',
    'inline-shell-when-typed',
    'tool-limits',
    'reads-files-unasked',
    'runs-hooks-unasked',
  ],
  loadsContext: true,
  loads:
    /^(agents\/[^/]*\.md|(commands|policies)\/.*\.toml|GEMINI\.md|\.env|\.gemini-extension-install\.json)$/i,
  root: ({ folder }, name) => join(folder, 'extensions', extensionName(name)),
  commandMark: '/',
  skillName,
  subagentName,
  // Gemini would turn each letter outside ASCII into an underscore.
  commandName: asciiName,
  listingBytes: ({ skills, subagents }, plugin, root) =>
    skills.count * (plugin.length * 3 + root.length + 130) +
    skills.names * 4 +
    skills.descriptions +
    subagents.count * (plugin.length + 10) +
    subagents.names +
    subagents.descriptions,
  files(plugin) {
    const { name, description, skills, subagents, context } = plugin
    return Object.assign(
      { 'gemini-extension.json': asJson({ name: extensionName(name), version: '1.0.0', description }) },
      context && { [CONTEXT_FILE]: withoutImports(context) },
      ...skills.map((skill) => skillFiles(plugin, skill)),
      ...subagents.map((subagent) => subagentFile(name, subagent)),
    ) as Files
  },
  settings: ({ folder }, plugins) =>
    plugins.flatMap(({ name, everywhere, exceptions }) => {
      if (exceptions.length === 0) return []
      const rules = exceptions.flatMap(({ checkouts }) => checkouts.map(asRule))
      return {
        file: join(folder, 'extensions', 'extension-enablement.json'),
        syntax: 'json',
        path: [extensionName(name)],
        value: { overrides: everywhere ? rules.map((rule) => `!${rule}`) : ['!/*', ...rules] },
      }
    }),
}

const asRule = (folder: string): string => `/${folder.replaceAll('\\', '/').replace(/^\//, '')}/*`

function skillFiles(plugin: PreparedPlugin, skill: PreparedSkill): Files {
  const { folder, description, userOnly, modelOnly } = skill
  const values = { name: skillName(plugin.name, skill), description }
  const prompt = withWayToFiles(withFolderNamed(promptOf(skill), plugin, skill), plugin)
  return {
    ...(!userOnly && {
      [`${folder}/SKILL.md`]: withFrontmatter(values, withWayToFiles(explainedBody(skill), plugin)),
    }),
    ...(!modelOnly && {
      [`commands/${plugin.name}/${asciiName(skill)}.toml`]: stringify({
        description: describedWithTitle(skill),
        prompt,
      }),
    }),
  }
}

/** Of an extension's files, Gemini's file tools open only those of a skill that the model has activated. */
function withWayToFiles(text: string, { root }: PreparedPlugin): string {
  return text.includes(root)
    ? `${text}\n\nWhere read_file refuses a file in ${root}, read it with run_shell_command.`
    : text
}

function promptOf(skill: PreparedSkill): string {
  // Gemini runs `!{…}` and reads in `@{…}` wherever it finds them, in a code sample too.
  const asText = (text: string): string => text.replace(/([!@])\{/g, '$1 {')
  const pieces = splitAtShell(skill.liveBody).map(({ text, isShell }) =>
    isShell && hasBalancedBraces(text) ? `!{${text}}` : asText(isShell ? `\`${text}\`` : text),
  )
  return withArgumentsExplained(pieces.join(''), skill, '{{args}}')
}

function hasBalancedBraces(command: string): boolean {
  let depth = 0
  return (
    [...command].every((mark) => (depth += Number(mark === '{') - Number(mark === '}')) >= 0) && depth === 0
  )
}

/** In a context file, `@path` reads that file in. */
const withoutImports = (text: string): string => text.replace(/(?<=^|\s)@[\w./-]*[./][\w/-]+/g, '`$&`')

function subagentFile(plugin: string, subagent: PreparedSubagent): Files {
  const values = {
    name: subagentName(plugin, subagent),
    description: describedWithTitle(subagent),
    tools: allowedToolsOf(subagent, TOOLS, (name) => `mcp_${OUR_NAME}_${name}`)?.filter(
      (name) => !/__.*\*$/.test(name),
    ),
    model: subagent.model,
  }
  // Gemini takes `${name}` for an input, and refuses to start a subagent that lacks one.
  const prompt = subagent.prompt.replace(/\$\{(?=\w+\})/g, '$\u2060{')
  return { [`agents/${subagent.slug}.md`]: withFrontmatter(values, prompt || subagent.description) }
}
