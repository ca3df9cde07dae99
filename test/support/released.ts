import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { sha256 } from '../../src/main/base/hash'
import { PROJECT } from './environment'

export const RECORDED_HOME = '/home/user'

/**
 * Fills a machine's HOME as a released Plugboard left one; `test/store/released/make.ts` says with what.
 * Plugins: kit@lab (updated, configured), docs@lab (signed in), off, held, linked. Claude Code and Codex are connected.
 */
export function layReleasedState({ userHome }, version = '0.1.0') {
  const recorded = readFileSync(join(PROJECT, 'test/store/released', `${version}.json`), 'utf8')
  const entries = JSON.parse(recorded.replaceAll(RECORDED_HOME, userHome))
  for (const [path, { link, text, mode }] of Object.entries(entries)) {
    const file = join(userHome, path)
    mkdirSync(dirname(file), { recursive: true })
    if (link) symlinkSync(link, file)
    else
      writeFileSync(file, path.endsWith('/connection.json') ? rehashed(text) : text, {
        mode: parseInt(mode, 8),
      })
  }

  /** A connection holds the hash of the agent's config, whose paths have just changed. */
  function rehashed(text) {
    const stored = JSON.parse(text)
    stored.data.hashAfter = sha256(entries[stored.data.file.slice(userHome.length + 1)].text)
    return JSON.stringify(stored)
  }
}
