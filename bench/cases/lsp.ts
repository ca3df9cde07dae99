import { installLanguageServer } from '../../test/lsp/real-servers'
import { writeFiles } from '../../test/support/environment'
import { createMachine } from '../../test/support/machine'
import { directly, throughGateway } from '../lsp/contenders'
import { placesOf, SAMPLES } from '../lsp/samples'
import { inTurns, measured, timed } from '../support/measure'

const ROUNDS = 1000
const MOST_ADDED_MS = 0.5

/** Asks about each name of the file in turn, and times the second thousand. */
async function besideDirect(machine, sample) {
  const direct = await directly(machine, sample)
  const other = await throughGateway(machine, sample)
  try {
    const names = []
    let differing = 0
    for (const place of placesOf(sample)) {
      const [expected, answer] = [await direct.hover(place), await other.hover(place)]
      if (expected === answer) names.push(place)
      else if (expected) differing++
    }
    // TypeScript words a few generic types differently once it has checked the file in the background.
    if (differing > names.length / 50) throw new Error(`${differing} answers differ from the direct ones.`)
    const walkers = [other, direct].map(({ hover }) => {
      let asked = 0
      return () => timed(() => hover(names[asked++ % names.length]))
    })
    await inTurns(ROUNDS, ...walkers)
    return await inTurns(ROUNDS, ...walkers)
  } finally {
    direct.close()
    await other.close()
  }
}

async function measureSample(sample) {
  const { name, files, path } = sample
  const machine = createMachine()
  try {
    writeFiles(machine.workspace, files)
    await installLanguageServer(machine, name)
    const [ours, theirs] = await besideDirect(machine, sample)
    const size = `${files[path].trimEnd().split('\n').length} lines, ${Object.keys(files).length} open`
    return [
      measured(`Warm hover, ${name}, ${size}: direct`, theirs),
      measured('  what the gateway adds', ours - theirs, { limit: MOST_ADDED_MS }),
    ]
  } finally {
    machine.remove()
  }
}

export default async function measure() {
  const rows = []
  for (const sample of SAMPLES) rows.push(...(await measureSample(sample)))
  return rows
}
