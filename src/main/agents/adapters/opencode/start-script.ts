import { SHIELDED_DOLLAR } from '../../../skills'
import { OPENCODE_HOOKS_SOURCE } from '../../../vendor-hooks'
import type { RegisteredPlugin } from '../../plugin-format'

/** What one plugin adds to OpenCode's config, in its folder. */
export const PARTS_FILE = 'plugboard-parts.json'

/** The source of the OpenCode plugin that brings in all of ours. What the user has configured always wins. */
export function startScript(plugins: RegisteredPlugin[]): string {
  const listed = plugins.map(({ root, everywhere, exceptions }) =>
    JSON.stringify({ root, everywhere, exceptions: exceptions.flatMap(({ checkouts }) => checkouts) }),
  )
  return `// Written by Plugboard, which replaces it whenever plugins change.
import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join, sep } from 'node:path'

const PLUGINS = [
${listed.join(',\n')}
]

const hooksOf = ${OPENCODE_HOOKS_SOURCE}

// A limit only takes away: each tool that is left keeps the user's own rule.
function limitedTo(allowed, rules) {
  const usual = { read: { '*': 'allow', '*.env': 'ask', '*.env.*': 'ask' }, external_directory: 'ask' }
  const ruleFor = (tool) => [tool, rules[tool] ?? rules['*'] ?? usual[tool] ?? 'allow']
  return Object.fromEntries([['*', 'deny'], ...[...allowed, 'external_directory'].map(ruleFor)])
}

function add(config, root) {
  const parts = JSON.parse(readFileSync(join(root, '${PARTS_FILE}'), 'utf8'))
  const rules = typeof config.permission === 'string' ? { '*': config.permission } : (config.permission ??= {})
  if (!rules['*'] && typeof rules.external_directory !== 'string')
    rules.external_directory = { [join(root, '*')]: 'allow', ...rules.external_directory }
  for (const [name, command] of Object.entries(parts.command)) (config.command ??= {})[name] ??= command
  for (const [name, { allowed, ...agent }] of Object.entries(parts.agent)) {
    const permission = allowed && limitedTo(allowed, rules)
    ;(config.agent ??= {})[name] = { mode: 'subagent', ...agent, permission, ...config.agent[name] }
  }
  if (parts.hasSkills) ((config.skills ??= {}).paths ??= []).push(join(root, 'skills'))
  if (parts.instructions) (config.instructions ??= []).push(join(root, parts.instructions))
}

async function unshield(_, { parts }) {
  for (const part of parts) part.text &&= part.text.replaceAll('${SHIELDED_DOLLAR}', () => '$')
}

export const Plugboard = async (input) => {
  const here = realpathSync(input.directory) + sep
  const isOn = ({ everywhere, exceptions }) => everywhere !== exceptions.some((folder) => here.startsWith(folder + sep))
  const roots = PLUGINS.filter(isOn).map(({ root }) => root).filter((root) => existsSync(join(root, '${PARTS_FILE}')))
  const config = async (config) => roots.forEach((root) => add(config, root))
  return { ...(await hooksOf(input, roots)), config, 'command.execute.before': unshield }
}
`
}
