// Prints the rows of the gateway case. It runs with loopback as its only network, since mcp-hub calls out.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { configure, everything, stub } from '../../test/gateway/servers'
import { createMachine } from '../../test/support/machine'
import { memoryOf, treeOf } from '../support/memory'
import { compared, measured, median, timed } from '../support/measure'
import { replayServers } from '../support/replay'
import { directly, throughGateway, throughHub } from './contenders'

const ROUNDS = 5
const MEMORY = 'resident memory of the process tree at that point'
// Every contender is slower until V8 has compiled it, and most agents make no more calls than these.
const FIRST_CALLS = 300
// Past 1,500 calls the SDK's SSE client warns at each one, which would count against mcp-hub.
const ALL_CALLS = 1400

const copies = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`s${n}`, entry]))

async function sample(start, toolCount, echo = undefined) {
  // The servers of the contender before may still be ending.
  await sleep(500)
  let running
  const startMs = await timed(async () => (running = await start()))
  try {
    assert.equal(running.tools.length, toolCount)
    const memory = memoryOf(running.pids.flatMap(treeOf))
    const call = async () => {
      const { content } = await running.client.callTool({ name: echo, arguments: { message: 'hi' } })
      assert.equal(content[0].text, 'Echo: hi')
    }
    const calls = []
    while (echo && calls.length < ALL_CALLS) calls.push(await timed(call))
    return {
      startMs,
      memory,
      firstMs: median(calls.slice(0, FIRST_CALLS)),
      laterMs: median(calls.slice(FIRST_CALLS)),
    }
  } finally {
    await running.close()
  }
}

/** The median of each figure for each contender, which take turns. */
async function mediansOf(...contenders) {
  const samples = contenders.map(() => [])
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, contender] of contenders.entries()) samples[index].push(await contender())
  }
  return samples.map((all) =>
    Object.fromEntries(Object.keys(all[0]).map((key) => [key, median(all.map((one) => one[key]))])),
  )
}

async function withWarmCache(servers, work) {
  const machine = createMachine()
  try {
    configure(machine, servers)
    await machine.json('mcp', 'probe')
    return await work(machine)
  } finally {
    machine.remove()
  }
}

async function beside(machine, servers) {
  const count = async (start) => {
    const { tools, close } = await start()
    await close()
    return tools.length
  }
  const contenders = [
    [() => throughGateway(machine), 's0__echo'],
    [() => directly(machine, servers), 'echo'],
    [() => throughHub(machine, servers, process.argv[2]), 's0__echo'],
    ...(await replayServers(machine)).map((replay) => [() => directly(machine, { replay })]),
  ]
  const counts = []
  for (const [start] of contenders) counts.push(await count(start))
  assert.ok(counts[0] >= counts[1], 'The gateway lists fewer tools than the servers have')
  const [ours, direct, hub, onNode, onSdk] = await mediansOf(
    ...contenders.map(
      ([start, echo], n) =>
        () =>
          sample(start, counts[n], echo),
    ),
  )
  const listed = 'start to tools listed, 20 servers'
  const first = `one tool call, of the first ${FIRST_CALLS}`
  const later = `one tool call, of the next ${ALL_CALLS - FIRST_CALLS}`
  return [
    compared(listed, ours.startMs, { against: 'an SDK client', theirs: direct.startMs, atLeast: 25 }),
    compared(listed, ours.startMs, { against: 'mcp-hub', theirs: hub.startMs, atLeast: 25 }),
    compared('an idle server on the SDK with that list', onSdk.startMs, {
      against: 'an SDK client',
      theirs: direct.startMs,
    }),
    compared('the same on bare Node', onNode.startMs, { against: 'an SDK client', theirs: direct.startMs }),
    compared(MEMORY, ours.memory, {
      against: 'the servers alone',
      theirs: direct.memory,
      atLeast: 12,
      unit: 'MB',
    }),
    compared(MEMORY, ours.memory, { against: 'mcp-hub', theirs: hub.memory, atLeast: 12, unit: 'MB' }),
    compared(first, ours.firstMs, { against: 'mcp-hub', theirs: hub.firstMs, atLeast: 2 }),
    compared(later, ours.laterMs, { against: 'mcp-hub', theirs: hub.laterMs, atLeast: 2 }),
    compared(later, ours.laterMs, { against: 'a direct call', theirs: direct.laterMs }),
  ]
}

async function atScale(machine) {
  const [ours] = await mediansOf(() => sample(() => throughGateway(machine), 5000))
  return [
    measured('start to tools listed, 200 servers with 5,000 tools', ours.startMs),
    measured(MEMORY, ours.memory, { unit: 'MB' }),
  ]
}

const tools = Array.from({ length: 25 }, (_, n) => `look_up_record_${n}`)
const like = {
  description: 'Finds the records that match a query, and gives their fields. '.repeat(4),
  inputSchema: {
    type: 'object',
    properties: { query: { type: 'string', description: 'What to look for' }, limit: { type: 'integer' } },
    required: ['query'],
  },
}
const twenty = copies(20, everything)
const rows = [
  ...(await withWarmCache(twenty, (machine) => beside(machine, twenty))),
  ...(await withWarmCache(copies(200, stub({ tools, like })), atScale)),
]
console.log(JSON.stringify(rows))
