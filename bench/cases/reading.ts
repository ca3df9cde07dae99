// Reading every bundle of the corpus, beside only loading and parsing the same files.
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { readBundle } from '../../src/main/bundles/read-bundle'
import { openMarketplace } from '../../src/main/marketplaces/open'
import { resolveEntry } from '../../src/main/marketplaces/resolve-entry'
import { CORPUS, expectedCounts, unpackCorpus } from '../../test/support/corpus'
import { createMachine } from '../../test/support/machine'
import { compared, inTurns, timed } from '../support/measure'

const MANIFESTS = ['.claude-plugin', '.codex-plugin', '.cursor-plugin', '.'].map(
  (folder) => `${folder}/plugin.json`,
)

export default async function measure() {
  if (!CORPUS) throw new Error('PLUGBOARD_CORPUS is not set')
  const machine = createMachine()
  try {
    const corpus = unpackCorpus(machine.folder('0'))
    const copies = Array.from({ length: 9 }, (_, n) => join(machine.dir, String(n + 1)))
    for (const copy of copies) cpSync(corpus, copy, { recursive: true })
    const all = await Promise.all([corpus, ...copies].map((folder) => bundlesIn(machine.home, folder)))
    const [once] = all
    const files = once.flatMap(filesOf)

    const readAll = (bundles) => () =>
      timed(() => bundles.forEach(({ root, entry }) => readBundle(root, { entry })))
    const [floor, ours, tenfold] = await inTurns(
      7,
      () => timed(() => files.forEach(loadAndParse)),
      readAll(once),
      readAll(all.flat()),
    )
    return [
      compared(`read ${once.length} bundles`, ours, {
        against: `parsing their ${files.length} files`,
        theirs: floor,
        atMost: 3,
      }),
      compared('read ten times as many', tenfold, { against: 'once', theirs: ours, atMost: 12 }),
    ]
  } finally {
    machine.remove()
  }
}

async function bundlesIn(home, corpus) {
  const bundles = []
  for (const [collection, { entries, plugins }] of Object.entries(expectedCounts())) {
    const marketplace = entries && (await openMarketplace(home, join(corpus, collection)))
    for (const name of Object.keys(plugins)) {
      const origin = marketplace && resolveEntry(marketplace, name).origin
      bundles.push({ root: origin?.source.path ?? join(corpus, collection, name), entry: origin?.entry })
    }
  }
  return bundles
}

function filesOf({ root, entry }) {
  const { skills, mcpServers, lspServers, subagents, rules, hookSets, inert } = readBundle(root, { entry })
  const paths = [...skills, ...mcpServers, ...lspServers, ...subagents, ...rules, ...hookSets, ...inert].map(
    ({ path }) => path ?? '',
  )
  return [...new Set([...MANIFESTS, ...paths])]
    .map((path) => join(root, path))
    .filter((file) => /\.(json|mdc?)$/.test(file) && existsSync(file))
}

function loadAndParse(file) {
  const text = readFileSync(file, 'utf8')
  if (file.endsWith('.json')) JSON.parse(text)
  else parse(/^---\n([^]*?)\n---/.exec(text)?.[1] ?? '', { logLevel: 'silent' })
}
