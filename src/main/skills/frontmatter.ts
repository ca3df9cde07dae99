import type { JsonObject } from '../base'

/** Codex keeps a skill from the model only where this lies beside it. */
export const CODEX_USER_ONLY = {
  path: 'agents/openai.yaml',
  text: 'policy:\n  allow_implicit_invocation: false\n',
}

/** JSON values on a line each are YAML that even the agents' partial parsers read. */
export function withFrontmatter(values: JsonObject, body: string): string {
  const lines = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    // Some parsers end the frontmatter at three dashes anywhere.
    .map(([key, value]) => `${key}: ${JSON.stringify(value).replaceAll('---', '--\\u002d')}\n`)
  return `---\n${lines.join('')}---\n\n${body}\n`
}
