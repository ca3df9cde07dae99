import { accessSync, constants, realpathSync, rmSync } from 'node:fs'
import { PlugboardError, writeFileAtomically } from '../../base'
import { readExactly, type SettingsDocument } from './document'

const ATTEMPTS = 5

/**
 * Replaces the document's file with `text`, or removes it, after a copy to `backup`. Returns false and
 * writes nothing to it where it is no longer as it was read.
 */
export function saveDocument(document: SettingsDocument, text: string | undefined, backup: string): boolean {
  const { file } = document
  if (document.text !== undefined) {
    // A rename would replace a file that its owner has made read-only.
    accessSync(file, constants.W_OK)
    writeFileAtomically(backup, document.text, { mode: 0o600 })
  }
  if (readExactly(file) !== document.text) return false
  // A link that dangled before stays, and dangles again.
  if (text === undefined) rmSync(realpathSync(file))
  else writeFileAtomically(file, text, { mode: 0o600 })
  return true
}

/** Repeats a read, edit and save for as long as the agent's own writes get in between. */
export function untilSaved<T>(file: string, attempt: () => T | undefined): T {
  for (let tries = 0; tries < ATTEMPTS; tries++) {
    const result = attempt()
    if (result !== undefined) return result
  }
  throw new PlugboardError('busy', `${file} keeps changing.`, { hint: 'Close the agent and try again.' })
}
