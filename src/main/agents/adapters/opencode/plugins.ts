// One script of ours adds each plugin's parts to OpenCode's config when it starts.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { SHIELDED_DOLLAR, splitAtShell, withArgumentsFromOne, withFrontmatter } from '../../../skills'
import { OUR_NAME } from '../../adapter'
import type { PluginFormat, PreparedPlugin, PreparedSkill, PreparedSubagent } from '../../plugin-format'
import { marketplaceRoot } from '../../render/marketplace'
import { asJson, explainedBody, namespaced, withFolderNamed } from '../../render/text'
import { allowedToolsOf, type ToolTable } from '../../render/tools'
import { PARTS_FILE, startScript } from './start-script'

const SCRIPT = `${OUR_NAME}.mjs`
const CONTEXT_FILE = `${OUR_NAME}-context.md`

/** OpenCode limits a subagent by permissions, not tools. `edit` covers both writing and editing. */
const TOOLS: ToolTable = {
  Read: ['read'],
  Write: ['edit'],
  Edit: ['edit'],
  MultiEdit: ['edit'],
  Bash: ['bash'],
  Grep: ['grep'],
  Glob: ['glob', 'list'],
  LS: ['list'],
  WebFetch: ['webfetch'],
  WebSearch: ['websearch'],
  TodoWrite: ['todowrite'],
  Task: ['task'],
  Skill: ['skill'],
}

export const openCodePlugins: PluginFormat = {
  hookHost: 'opencode',
  abilities: [
    'projects',
    'namespace-in-any-script',
    'inline-shell-when-typed',
    'tool-limits',
    'server-patterns',
    'reads-files-unasked',
    'reads-beyond-skills',
    'runs-hooks-unasked',
  ],
  loadsContext: true,
  root: marketplaceRoot,
  commandMark: '/',
  skillName: namespaced,
  subagentName: namespaced,
  listingBytes: ({ skills, subagents }, plugin, root) =>
    skills.count * (plugin.length + root.length + 120) +
    skills.names * 2 +
    skills.descriptions +
    subagents.count * (plugin.length + 7) +
    subagents.names +
    subagents.descriptions,
  files(plugin) {
    const { namespace: name, skills, subagents, context } = plugin
    const parts = {
      command: Object.fromEntries(
        skills
          .filter(({ modelOnly }) => !modelOnly)
          .map((skill) => [namespaced(name, skill), commandOf(plugin, skill)]),
      ),
      agent: Object.fromEntries(subagents.map((subagent) => [namespaced(name, subagent), agentOf(subagent)])),
      hasSkills: skills.some(({ userOnly }) => !userOnly),
      instructions: context && CONTEXT_FILE,
    }
    return Object.fromEntries([
      [PARTS_FILE, asJson(parts)],
      ...skills.filter(({ userOnly }) => !userOnly).map((skill) => skillFile(name, skill)),
      ...(context ? [[CONTEXT_FILE, context] as const] : []),
    ])
  },
  catalogue: ({ room }, plugins) => ({
    folder: join(room, 'start'),
    files: { [SCRIPT]: startScript(plugins) },
  }),
  settings: ({ configFile, room }) => [
    {
      file: configFile,
      syntax: 'json',
      path: ['plugin'],
      item: pathToFileURL(join(room, 'start', SCRIPT)).href,
    },
  ],
}

/** OpenCode runs whatever stands in backticks after any exclamation mark, as in "`Hello!` and `bye`". */
const asText = (text: string): string => text.replaceAll('!`', '! `')

function skillFile(plugin: string, skill: PreparedSkill): [string, string] {
  const values = { name: namespaced(plugin, skill), description: skill.description }
  return [`${skill.folder}/SKILL.md`, withFrontmatter(values, asText(explainedBody(skill)))]
}

function commandOf(plugin: PreparedPlugin, skill: PreparedSkill): object {
  const pieces = splitAtShell(skill.liveBody).map(({ text, isShell }) => {
    if (isShell) return text.includes('`') ? asText(`\n\`\`\`sh\n${text}\n\`\`\`\n`) : `!\`${text}\``
    // With an empty argument between them, `!` and a backtick would meet and start a shell command.
    return asText(text).replace(/!(?=(\$\w+(\[\d+\])?)+`)/g, '! ')
  })
  const counted = withArgumentsFromOne(withFolderNamed(pieces.join(''), plugin, skill), skill)
  const template = counted.replace(/!`[^`]+`/g, withoutShields)
  return { description: skill.description, template }
}

/** Inline shell runs before a shield is taken out, so there `$1` is spelt in another way. */
function withoutShields(command: string): string {
  return command.replace(
    new RegExp(`\\${SHIELDED_DOLLAR}(\\w+)`, 'g'),
    /\bawk\b/.test(command) ? '$($1)' : '${$1}',
  )
}

function agentOf(subagent: PreparedSubagent): object {
  const { description, prompt } = subagent
  return { description, prompt, allowed: allowedToolsOf(subagent, TOOLS, (name) => `${OUR_NAME}_${name}`) }
}
