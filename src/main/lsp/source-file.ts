import { fileURLToPath } from 'node:url'
import type { Position } from 'vscode-languageserver-protocol'
import { PlugboardError, readBytes } from '../base'

const LARGEST_SOURCE = 16 * 1024 * 1024

export interface SourceFile {
  path: string
  languageId: string
}

/** As the tools count: from 1, and in characters. The protocol counts from 0, and in UTF-16 units. */
export interface LineAndColumn {
  line: number
  column: number
}

/** A Latin-1 comment must not cost a file its answers, and the text is never written back. */
export const readSource = (path: string): string => new TextDecoder().decode(readBytes(path, LARGEST_SOURCE))

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/)

export function toPosition(lines: string[], { line, column }: LineAndColumn): Position {
  const text = lines[line - 1]
  if (text === undefined) {
    throw new PlugboardError(
      'invalid-input',
      `There is no line ${line}: the file ends at line ${lines.length}.`,
    )
  }
  const characters = [...text.slice(0, 2 * column)]
  if (column > characters.length + 1) {
    throw new PlugboardError('invalid-input', `Line ${line} ends at column ${characters.length}.`)
  }
  return { line: line - 1, character: characters.slice(0, column - 1).join('').length }
}

export function toPlace(lines: string[], { line, character }: Position): LineAndColumn {
  const before = lines[line]?.slice(0, character)
  return { line: line + 1, column: (before === undefined ? character : [...before].length) + 1 }
}

/** A URI that names no file, such as one into a jar, stays as it is. */
export function pathOfUri(uri: string): string {
  if (!uri.startsWith('file:')) return uri
  // Many servers write a Windows drive in lower case.
  return fileURLToPath(uri).replace(/^[a-z]:/, (drive) => drive.toUpperCase())
}
