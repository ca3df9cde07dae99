import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** A folder with `corpus.tgz` and `expected.json`. Tests that need it are skipped without it. */
export const CORPUS = process.env.PLUGBOARD_CORPUS

export function unpackCorpus(folder, ...marketplaces) {
  execFileSync('tar', ['-xzf', join(CORPUS, 'corpus.tgz'), '-C', folder, ...marketplaces])
  return folder
}

export function expectedCounts() {
  return JSON.parse(readFileSync(join(CORPUS, 'expected.json'), 'utf8'))
}

/** A few well-known plugins with their scripts, from `popular.tgz`. Run their hooks only without a network. */
export function unpackPopular(folder, name) {
  execFileSync('tar', ['-xzf', join(CORPUS, 'popular.tgz'), '-C', folder, `./${name}`])
  return join(folder, name)
}
