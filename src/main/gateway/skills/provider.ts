import { skillsLinkedFor } from '../../agents/skill-folders'
import { layersFor, policyOf, type Policy } from '../policy'
import type { ProvidedTool, Provider, Scope } from '../provider'
import { orReport } from '../report'

// This file lies on the gateway's start-up path. Skills are read after the start.

const GROUP = 'bundle-skills'
const annotations = { readOnlyHint: true, openWorldHint: false }
/** A call that comes at once goes first. */
const REHEARSAL_DELAY_MS = 100

const toolsFor = (scope: Scope): ProvidedTool[] => [
  {
    group: GROUP,
    definition: {
      name: 'skills_search',
      description:
        'Search the installed skills and commands: expert instructions for particular tasks. Search before you start on a specialised task, then read the best match with skills_read.',
      inputSchema: {
        type: 'object',
        properties: {
          query: { type: 'string', description: 'A few words about the task. Empty lists them all.' },
          limit: { type: 'integer', minimum: 1, maximum: 100, default: 8 },
        },
        required: ['query'],
      },
      annotations,
    },
    call: async (args) => (await import('./search-tool')).searchSkills(scope, args),
  },
  {
    group: GROUP,
    definition: {
      name: 'skills_read',
      description: 'Read the instructions of a skill or command, or a file that they refer to.',
      inputSchema: {
        type: 'object',
        properties: {
          name: { type: 'string', description: 'As skills_search gives it.' },
          file: {
            type: 'string',
            description: "A path from the skill's folder. Omit it for the instructions.",
          },
          arguments: { type: 'string', description: 'What a user would type after the command.' },
        },
        required: ['name'],
      },
      annotations,
    },
    call: async (args) => (await import('./read-tool')).readSkillOrFile(scope, args),
  },
]

export function skillsProvider(): Provider {
  return {
    onEvent(scope, { name }) {
      if (name === 'gateway:startup')
        setTimeout(() => void orReport(() => rehearse(scope)), REHEARSAL_DELAY_MS).unref()
      return undefined
    },
    tools: (scope) => (serves(scope) ? toolsFor(scope) : []),
    async prompts(scope) {
      // A prompt is the user's to call, so only a rule against all skills takes it away.
      const denial = policyFor(scope).denialOf('', GROUP)
      const isAllowed = !denial || denial.key === 'allow'
      return isAllowed && serves(scope) ? (await import('./prompts')).commandPrompts(scope) : []
    },
    readResource: async (scope, uri) =>
      uri.startsWith('skill:') ? (await extensionFor(scope))?.readSkillResource(scope, uri) : undefined,
    skills: {
      list: async (scope, cursor) =>
        (await extensionFor(scope))?.listSkillEntries(scope, cursor) ?? { skills: [] },
      get: async (scope, uri) => (await extensionFor(scope))?.getSkillEntry(scope, uri),
      readDirectory: async (scope, uri) => (await extensionFor(scope))?.readSkillDirectory(scope, uri),
    },
  }
}

async function rehearse(scope: Scope): Promise<void> {
  if (serves(scope) && !policyFor(scope).denialOf('skills_search', GROUP))
    (await import('./search-tool')).rehearseSearch(scope)
}

/** The extension reads what `skills_read` does, so it answers to that tool's policy. */
async function extensionFor(scope: Scope): Promise<typeof import('./extension') | undefined> {
  return serves(scope) && !policyFor(scope).denialOf('skills_read', GROUP) ? import('./extension') : undefined
}

function policyFor({ setup, agent }: Scope): Policy {
  return policyOf(layersFor(setup, agent))
}

/** Whether there is any skill that the agent does not already find in its own folders. */
function serves({ setup, agent }: Scope): boolean {
  const plugins = setup.plugins.filter(({ enabled }) => enabled)
  const total = plugins
    .flatMap(({ summary }) => summary.counts)
    .filter(({ kind, status }) => status === 'works' && (kind === 'skill' || kind === 'command'))
    .reduce((sum, { count }) => sum + count, 0)
  if (total === 0) return false

  const linked = [...skillsLinkedFor(setup.home, agent)]
  if (linked.length === 0) return true
  const ids = new Set(plugins.map(({ id }) => id))
  const found = linked.filter((link) => ids.has(link.split('/', 1)[0]!))
  const switchedOff = plugins
    .flatMap(({ entry }) => entry.disabled ?? [])
    .filter((key) => /^(skill|command):/.test(key))
  return total > found.length + switchedOff.length
}
