import type { Skill } from '../bundles/model'

/** What a skill leans on that only its own host provides. */
export function skillCaveat(skill: Skill): string | undefined {
  const caveats = [
    skill.inlineShell && 'Its inline shell commands are not run.',
    skill.callsSubagents && "It calls on the plugin's subagents, which are not run.",
    skill.usesApp && 'It uses an app that only Codex can reach.',
    skill.forks && 'It asks to run in a subagent of its own, which is up to the agent.',
    skill.hooks && 'Its hooks are not run.',
    skill.namesMcpTools && 'It names MCP tools as its own host does; the gateway names them otherwise.',
  ]
  return caveats.filter(Boolean).join(' ') || undefined
}
