import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { idOf } from '../support/real-agents'

const MANIFESTS = {
  claude: '.claude-plugin/plugin.json',
  codex: '.codex-plugin/plugin.json',
  cursor: '.cursor-plugin/plugin.json',
  gemini: 'gemini-extension.json',
  copilot: '.claude-plugin/plugin.json',
}

const SCRIPTS = {
  claude: '"${CLAUDE_PLUGIN_ROOT}/probe.mjs"',
  codex: '"$PLUGIN_ROOT/probe.mjs"',
  cursor: './probe.mjs',
  gemini: '"${extensionPath}${/}probe.mjs"',
  copilot: './probe.mjs',
}

/**
 * A plugin `kit` whose hooks all run `probe.mjs`. `events` maps each event to more fields of its handler.
 * The first rule whose `when` matches "EVENT PAYLOAD" gives the answer.
 */
export function probePlugin(machine, dialect, events, rules = [], files = {}) {
  const log = join(machine.dir, 'hooks.log')
  const hooks = Object.entries(events).map(([event, { matcher, ...more }]) => {
    const command = `node ${SCRIPTS[dialect]} ${event}`
    if (dialect === 'cursor') return [event, [{ command, matcher, ...more }]]
    if (dialect === 'copilot') return [event, [{ type: 'command', bash: command, matcher, ...more }]]
    return [event, [{ matcher, hooks: [{ type: 'command', command, ...more }] }]]
  })
  const folder = machine.folder('kit', {
    [MANIFESTS[dialect]]: { name: 'kit', version: '1.0.0' },
    'hooks/hooks.json': { hooks: Object.fromEntries(hooks) },
    'probe.mjs': readFileSync(join(import.meta.dirname, 'probe.mjs')),
    'answers.json': { log, rules },
    ...files,
  })
  const lines = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [])
  const seen = (event?: string) =>
    lines()
      .map((line) => JSON.parse(line))
      .filter(({ input }) => !event || input.hook_event_name === event)
  return { folder, seen }
}

/** An answer in Claude Code's nested form. */
export const nested = (hookEventName, fields) => ({ hookSpecificOutput: { hookEventName, ...fields } })

export async function handOver(machine, agent, folder) {
  await machine.json('plugins', 'install', folder, '--yes', '--automation')
  await machine.json('agents', 'connect', idOf(agent), '--yes')
}
