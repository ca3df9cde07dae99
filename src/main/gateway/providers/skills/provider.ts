import { namesLine, needsGateway } from '../../../delivery'
import { layersFor, policyOf, type Policy } from '../../policy'
import { orReport } from '../../report'
import type { ProvidedTool, Provider, Scope } from '../provider'

// This file lies on the gateway's start-up path. Skills are read after the start.

const GROUP = 'bundle-skills'
const annotations = { readOnlyHint: true, openWorldHint: false }
/** Lets a call that comes right at the start go ahead of the warm-up. */
const WARM_UP_DELAY_MS = 100

const SEARCH_HELP =
  'Search the installed skills and commands: expert instructions for particular tasks. Search before you start on a specialised task, then read the best match with skills_read.'

const toolsFor = (scope: Scope): ProvidedTool[] => [
  {
    group: GROUP,
    definition: {
      name: 'skills_search',
      description: [SEARCH_HELP, ignoresInstructions(scope) && onDemandLine(scope)].filter(Boolean).join(' '),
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
        setTimeout(() => void orReport(() => warmUp(scope)), WARM_UP_DELAY_MS).unref()
      return undefined
    },
    tools: (scope) => (serves(scope) ? toolsFor(scope) : []),
    instructions: (scope) =>
      ignoresInstructions(scope) || policyFor(scope).denialOf('skills_search', GROUP)
        ? undefined
        : onDemandLine(scope),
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

async function warmUp(scope: Scope): Promise<void> {
  if (serves(scope) && !policyFor(scope).denialOf('skills_search', GROUP))
    (await import('./search-tool')).warmUpSearch(scope)
}

/** The extension reads what `skills_read` does, so it answers to that tool's policy. */
async function extensionFor(scope: Scope): Promise<typeof import('./extension') | undefined> {
  return serves(scope) && !policyFor(scope).denialOf('skills_read', GROUP) ? import('./extension') : undefined
}

function policyFor({ setup, agent }: Scope): Policy {
  return policyOf(layersFor(setup, agent))
}

function serves({ plan }: Scope): boolean {
  return [...plan.plugins.values()].some((planned) => needsGateway(plan, planned))
}

/** Names the plugins whose skills the agent would list itself, were there room and time. */
function onDemandLine({ plan }: Scope): string | undefined {
  const names = [...plan.plugins.values()].flatMap((planned) =>
    planned.handover && needsGateway(plan, planned) ? planned.handover.namespace : [],
  )
  return names.length > 0 ? namesLine(names, plan.budget) : undefined
}

const ignoresInstructions = ({ plan }: Scope): boolean => !!plan.circumstances.agent?.ignoresInstructions
