import type { ComponentKind } from '../../shared/components'
import { LIMITS, readText, resolveInside } from '../base'
import { readGeminiText } from './formats/gemini-text'
import { parseMarkdown, type Markdown } from './frontmatter'
import type { Skill } from './model'

/** A command whose output becomes part of the text: in backticks, or else in a fence. */
export const INLINE_SHELL = /!`(?<=^..|\s..)([^`]+)`|```!([^]*?)```/g

/** The text of a part of the bundle at `root`, in Claude Code's conventions whatever its source. */
export function readPartText(
  root: string,
  part: Pick<Skill, 'content' | 'path' | 'dialect'> & { kind: ComponentKind },
): Pick<Markdown, 'frontmatter' | 'body'> {
  if (part.content !== undefined) return parseMarkdown(part.content)
  const readFile = (path: string): string => readText(resolveInside(root, path), LIMITS.markdownBytes, path)
  if (part.dialect !== 'gemini') return parseMarkdown(readFile(part.path!))
  return readGeminiText(part.kind, part.path!, readFile)
}
