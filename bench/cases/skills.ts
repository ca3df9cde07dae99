import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { connectGateway } from '../../test/support/gateway'
import { createMachine } from '../../test/support/machine'
import { compared, inTurns, measured, median, percentile, timed } from '../support/measure'

const FRAME_MS = 1000 / 60
const PLUGINS = 100
/** JSON takes at least three characters a token, so this errs on the high side. */
const CHARACTERS_PER_TOKEN = 3

const vocabulary = fc.sample(fc.stringMatching(/^([bcdfglmnprst][aeiou]){2,4}$/), { numRuns: 8000, seed: 1 })
const draws = fc.sample(fc.noBias(fc.nat(2 ** 30)), { numRuns: 200_000, seed: 2 }).values()
// A few words are very common and most are rare, as in real descriptions.
const word = () => vocabulary[Math.floor(vocabulary.length ** (draws.next().value / 2 ** 30)) - 1]
const words = (count) => Array.from({ length: count }, word).join(' ')

async function machineWith(skillsEach) {
  const machine = createMachine()
  const folders = Array.from({ length: PLUGINS }, (_, plugin) => {
    const skills = Array.from({ length: skillsEach }, (_, skill) => [
      `skills/${word()}-${skill}/SKILL.md`,
      `---\ndescription: ${words(40)}\n---\nInstructions.`,
    ])
    return machine.folder(`plugin-${plugin}`, Object.fromEntries(skills))
  })
  await machine.json('plugins', 'install', ...folders)
  return machine
}

async function start(machine) {
  const began = performance.now()
  const gateway = await connectGateway(machine)
  await gateway.toolNames()
  const elapsed = performance.now() - began
  await gateway.close()
  return elapsed
}

async function firstSearch(machine, afterMs) {
  const gateway = await connectGateway(machine)
  await gateway.toolNames()
  await sleep(afterMs)
  const elapsed = await timed(() => gateway.text('skills_search', { query: words(3) }))
  await gateway.close()
  return elapsed
}

export default async function measure() {
  const [many, few] = [await machineWith(30), await machineWith(1)]
  const gateway = await connectGateway(many)
  try {
    const context = JSON.stringify([await gateway.client.listTools(), gateway.client.getInstructions()])
    const search = (length) => timed(() => gateway.text('skills_search', { query: words(length) }))
    const searches = []
    for (let round = 0; round < 300; round++) searches.push(await search(1 + (round % 6)))
    await gateway.close()
    const [first, atOnce] = await inTurns(
      9,
      () => firstSearch(many, 1000),
      () => firstSearch(many, 0),
    )
    const [ours, theirs] = await inTurns(
      31,
      () => start(many),
      () => start(few),
    )

    return [
      measured('Search 3,000 skills', median(searches), { limit: FRAME_MS }),
      measured('The same, 95th percentile', percentile(searches, 0.95), { limit: FRAME_MS }),
      measured('The first search, a second after the start', first, { limit: FRAME_MS }),
      measured('The first search, at once, which loads the skills', atOnce),
      compared('Start to tools listed, 3,000 skills', ours, { against: '100 skills', theirs, atMost: 1.1 }),
      measured('Context taken', context.length / CHARACTERS_PER_TOKEN, { limit: 1000, unit: 'tokens' }),
    ]
  } finally {
    await gateway.close()
    for (const machine of [many, few]) machine.remove()
  }
}
