import { LIMITS } from '../base/limits'
import { resolveInside } from '../base/paths'
import { readText } from '../base/read-file'
import { readGeminiText } from './formats/gemini-text'
import { parseMarkdown, type Markdown } from './frontmatter'
import type { Rule, Skill, Subagent } from './model'

/** The text of a part of the bundle at `root`, in Claude Code's conventions whatever its source. */
export function readPartText(
  root: string,
  part: Skill | Subagent | Rule,
): Pick<Markdown, 'frontmatter' | 'body'> {
  if ('content' in part && part.content !== undefined) return parseMarkdown(part.content)
  const readFile = (path: string): string => readText(resolveInside(root, path), LIMITS.markdownBytes, path)
  if (part.dialect !== 'gemini') return parseMarkdown(readFile(part.path!))
  return readGeminiText('kind' in part ? part.kind : 'agent', part.path!, readFile)
}
