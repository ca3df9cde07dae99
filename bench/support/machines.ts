import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CORPUS, unpackCorpus } from '../../test/support/corpus'
import { createMachine } from '../../test/support/machine'

export async function onFreshMachine(work) {
  const machine = createMachine()
  try {
    return await work(machine)
  } finally {
    machine.remove()
  }
}

/** Unpacks it into `dir`. `names` are its local plugins. */
export function largestMarketplace(dir) {
  if (!CORPUS) throw new Error('set PLUGBOARD_CORPUS')
  const folder = join(unpackCorpus(dir, 'wshobson'), 'wshobson')
  const { name, plugins } = JSON.parse(readFileSync(join(folder, '.claude-plugin/marketplace.json'), 'utf8'))
  return {
    folder,
    name,
    names: plugins.filter(({ source }) => typeof source === 'string').map((entry) => entry.name),
  }
}
