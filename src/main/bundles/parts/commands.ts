import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { parseMarkdown, type Markdown } from '../frontmatter'
import { broken, type Manifest, type Part } from '../reading'
import { defined, objectOf, textOf } from '../values'
import { filesIn, locate } from './locate'
import { skillPart } from './skills'

export function readCommands(folder: BundleFolder, places: TreeNode[], suffix = /\.md$/i): Part[] {
  return filesIn(folder, places, suffix).map(({ file, name }) => readCommand(folder, file, name))
}

/** Claude's other form of `commands`: a map from each name to its file or its text. */
export function readCommandMap(folder: BundleFolder, manifest: Manifest): Part[] {
  return Object.entries(objectOf(manifest.values.commands)).flatMap(([name, value]) => {
    if (folder.isOverLimit) return []
    const { source, content, description, argumentHint, allowedTools } = objectOf(value)
    const given = defined({
      description: textOf(description),
      'argument-hint': argumentHint,
      'allowed-tools': allowedTools,
    })
    const amend = (markdown: Markdown): Markdown => {
      // Any number of names may share one file.
      folder.countAgain(markdown.body)
      return { ...markdown, frontmatter: { ...markdown.frontmatter, ...given } }
    }
    if (typeof content === 'string')
      return skillPart({ kind: 'command', name, content }, amend(parseMarkdown(content)))

    const [file] = source === undefined ? [] : locate(folder, manifest, 'commands', source)
    if (file) return readCommand(folder, file, name, amend)
    return {
      kind: 'command',
      name,
      status: 'broken',
      reason: `Command "${name}" has no text: no "content", and no "source" that exists.`,
    }
  })
}

function readCommand(
  folder: BundleFolder,
  file: TreeNode,
  name: string,
  amend = (markdown: Markdown) => markdown,
): Part {
  try {
    return skillPart({ kind: 'command', name, path: file.path }, amend(folder.markdown(file)))
  } catch (error) {
    return broken('command', name, file.path, error)
  }
}
