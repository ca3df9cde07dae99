import type { SkillLike } from './library'

/** What a skill leans on that the gateway cannot give. */
export function skillCaveat(skill: SkillLike): string | undefined {
  const caveats = [
    skill.kind === 'agent' &&
      "These are a subagent's instructions. Give them to a general subagent, or follow them yourself.",
    skill.inlineShell && 'Its inline shell commands are not run.',
    skill.callsSubagents && "It calls on the plugin's subagents, which only a connected agent can run.",
    skill.usesApp && 'It uses an app that only Codex can reach.',
    skill.forks && 'It asks to run in a subagent of its own, which is up to the agent.',
    skill.hooks && 'Its hooks are not run.',
    skill.namesMcpTools && 'It names MCP tools as its own host does; the gateway names them otherwise.',
  ]
  return caveats.filter(Boolean).join(' ') || undefined
}
