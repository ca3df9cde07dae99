// The patch format of OpenAI's models, to and from Claude Code's Write and Edit.
import { resolve } from 'node:path'
import type { ToolCall } from '../model'

interface Hunk {
  before: string[]
  after: string[]
}

interface FileChange {
  action: string
  path: string
  movedTo?: string
  hunks: Hunk[]
}

function changesIn(patch: string): FileChange[] {
  const changes: FileChange[] = []
  for (const line of patch.split(/\r?\n/)) {
    const change = changes.at(-1)
    // Inside an update, an indented marker is a line of the file.
    const marker = change?.action === 'Update' ? line.trimEnd() : line.trim()
    const [, action, path] = /^\*\*\* (Add|Update|Delete) File: (.+)/.exec(marker) ?? []
    if (action) changes.push({ action, path: path!.trim(), hunks: [{ before: [], after: [] }] })
    else if (marker === '*** End Patch') break
    else if (!change || marker === '*** End of File') continue
    else if (marker.startsWith('*** Move to: ')) change.movedTo = marker.slice('*** Move to: '.length).trim()
    else if (line.startsWith('@@')) change.hunks.push({ before: [], after: [] })
    else {
      const { before, after } = change.hunks.at(-1)!
      if (!line.startsWith('+')) before.push(line.slice(1))
      if (!line.startsWith('-')) after.push(line.slice(1))
    }
  }
  return changes
}

/**
 * Before a patch is applied, each hunk is an edit, and a file that goes away is one too. Afterwards each file
 * that is left comes once, so that a formatter does not run for every hunk.
 */
export function editsOf(patch: string, cwd: string, isApplied: boolean): ToolCall[] {
  const edit = (path: string, hunks: Hunk[]): ToolCall => ({
    name: 'Edit',
    input: {
      file_path: resolve(cwd, path),
      old_string: hunks.flatMap(({ before }) => before).join('\n'),
      new_string: hunks.flatMap(({ after }) => after).join('\n'),
    },
  })
  return changesIn(patch).flatMap(({ action, path, movedTo, hunks: all }) => {
    const hunks = all.filter(({ before, after }) => before.length + after.length > 0)
    if (action === 'Add') {
      const content = hunks.flatMap(({ after }) => after.map((line) => `${line}\n`)).join('')
      return { name: 'Write', input: { file_path: resolve(cwd, path), content } }
    }
    if (action === 'Delete') return isApplied ? [] : edit(path, [])
    const target = movedTo ?? path
    if (isApplied) return edit(target, hunks)
    const edits = hunks.length > 0 ? hunks.map((hunk) => edit(target, [hunk])) : [edit(target, [])]
    return movedTo ? [edit(path, []), ...edits] : edits
  })
}

export function patchOf({ name, input }: ToolCall): string {
  const marked = (sign: string, text: unknown): string[] =>
    typeof text === 'string' && text ? [sign + text.replace(/\n$/, '').replaceAll('\n', `\n${sign}`)] : []
  const path = String(input.file_path)
  const body =
    name === 'Write'
      ? [`*** Add File: ${path}`, ...marked('+', input.content)]
      : [`*** Update File: ${path}`, '@@', ...marked('-', input.old_string), ...marked('+', input.new_string)]
  return ['*** Begin Patch', ...body, '*** End Patch'].join('\n')
}
