import { markdown } from '../support/agent'
import { idOf } from '../support/real-agents'

const HOOKS = {
  SessionStart: [{ hooks: [{ type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/start.sh"' }] }],
  PreToolUse: [
    { matcher: 'Bash', hooks: [{ type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh"' }] },
  ],
}

/** A Claude plugin with one part of each kind. Every text holds a mark that says where it came from. */
export const kitFiles = (edition = 'first', name = 'kit') => ({
  '.claude-plugin/plugin.json': { name },
  'skills/tidy/SKILL.md': markdown(
    { name: 'tidy', description: `LISTED-tidy-${edition}` },
    `SKILL-${edition}. Then use ${name}:請求.`,
  ),
  'skills/tidy/scripts/sweep.py': 'print("SCRIPT")\n',
  'skills/請求/SKILL.md': markdown({ name: '請求', description: 'LISTED-invoice' }, 'INVOICE'),
  'skills/deploy/SKILL.md': markdown(
    { name: 'deploy', description: 'LISTED-deploy', 'disable-model-invocation': true },
    'DEPLOY',
  ),
  'skills/wipe/SKILL.md': markdown({ name: 'wipe', description: 'LISTED-wipe' }, 'WIPE'),
  'skills/wipe/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
  'commands/help.md': markdown({ description: 'LISTED-help' }, 'COMMAND for $ARGUMENTS'),
  'agents/critic.md':
    '---\nname: critic\ndescription: LISTED-critic\ntools: Read, Grep\ncolor: red\nmodel: haiku\n---\nSUBAGENT\n',
  'hooks/hooks.json': { hooks: HOOKS },
  'hooks/start.sh': 'touch "$HOME/hook-ran"; echo GREETING\n',
  'hooks/guard.sh': 'touch "$HOME/hook-ran"; if grep -q forbidden; then echo REFUSAL >&2; exit 2; fi\n',
})

export const installKit = (machine, flags = [], files = kitFiles(), name = 'kit') =>
  machine.json('plugins', 'install', machine.folder(name, files), '--yes', ...flags)

export const connect = (machine, agent) => machine.json('agents', 'connect', idOf(agent))

/** What each agent's model calls a part of a plugin. */
export const skillName = (agent, part, plugin = 'kit') =>
  ({ gemini: `${plugin}_${part}`, copilot: part })[agent] ?? `${plugin}:${part}`
export const subagentName = (agent, part, plugin = 'kit') =>
  agent === 'gemini' ? `${plugin}_${part}` : `${plugin}:${part}`

/** All that the model is sent in a request. */
export const sentIn = ({ body }) => JSON.stringify(body)

/** How often the model is told of the skill `tidy`. Codex lists no descriptions. */
export const timesListed = (agent, request) =>
  sentIn(request).split(agent === 'codex' ? '/tidy/SKILL.md' : 'LISTED-tidy').length - 1
