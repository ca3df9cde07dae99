import type { Format } from '../../../shared/components'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { searchFolder } from '../formats/collection'
import { skillFilesIn } from '../parts/skills'
import type { Part } from '../reading'
import { someOf } from '../values'

/** Each means something to one host or another. */
const COMPONENT_FILES = [
  'SKILL.md',
  '.mcp.json',
  'mcp.json',
  '.cursor/mcp.json',
  '.github/mcp.json',
  '.lsp.json',
  'lsp.json',
  'hooks.json',
  '.app.json',
  'gemini-extension.json',
]

/** Names the files that look like components, but lie where the plugin's format does not look. */
export function reportUnread(folder: BundleFolder, format: Format, parts: Part[]): void {
  const unread = (files: (TreeNode | undefined)[]): string[] =>
    files.flatMap((file) => (file && !file.fault && !folder.hasRead(file) ? file.path : []))
  const skillsFolder = folder.find('skills')
  // An entry that carves out a few skills means to leave the others.
  const inSkills =
    skillsFolder?.isFolder && !folder.onlySkillsIn ? skillFilesIn(folder, skillsFolder, true) : []
  const skills = unread(parts.length === 0 ? searchFolder(folder).skills : inSkills)
  // Only Codex looks for skills in subfolders of subfolders, which authors do not expect.
  const isBuried = (path: string): boolean =>
    parts.length === 0 || (format !== 'native' && path.split('/').length > 3)
  const buried = skills.filter(isBuried)
  if (buried.length > 0) {
    folder.report({
      severity: 'warning',
      code: 'buried-skills',
      message: `These skills lie where the plugin's format does not look: ${someOf(buried)}.`,
      hint: 'Move their folders directly into skills/, or list them under "skills" in the manifest.',
    })
  }

  const others = [
    ...unread(COMPONENT_FILES.map((path) => folder.find(path))),
    ...skills.filter((path) => !isBuried(path)),
  ]
  if (others.length > 0) {
    folder.report({
      severity: 'info',
      code: 'unread-files',
      message: `Not read, since no manifest names them and this format does not look there: ${someOf(others)}.`,
    })
  }
}
