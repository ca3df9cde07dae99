// What Claude Code asks of its gateway in one session.
import { connectGateway } from '../../test/support/gateway'
import { atEachSize } from '../scale/machines'
import { median, timed } from '../support/measure'

const ROUNDS = 5

const REQUESTS = {
  'first call, which starts a server': (gateway) => gateway.text('kit-0__list_notes', {}),
  'second call': (gateway) => gateway.text('kit-0__list_notes', {}),
  tools_search: (gateway) => gateway.text('tools_search', { query: 'list notes' }),
  'prompts/list': ({ client }) => client.listPrompts(),
  'resources/list': ({ client }) => client.listResources(),
}

/** The gateway has these only once some plugin is on demand. */
const ON_DEMAND = {
  skills_search: (gateway) => gateway.text('skills_search', { query: 'review a project' }),
  skills_read: (gateway) => gateway.text('skills_read', { name: 'kit-4:ship-4' }),
}

export default function measure() {
  return atEachSize(async (machine) => {
    await machine.json('context', 'budget', '500')
    // Nothing listens for the remote servers, and the first list would wait for each to fail.
    await machine.json('config', 'set', 'tools.deny', JSON.stringify(['kit-*1__*', 'kit-*6__*']))
    const samples = new Map()
    const time = async (job, work) => samples.set(job, [...(samples.get(job) ?? []), await timed(work)])
    for (let round = 0; round < ROUNDS; round++) {
      let gateway
      await time('start to tools listed', async () => {
        gateway = await connectGateway(machine, { agent: 'claude-code' })
        await gateway.toolNames()
      })
      for (const [job, ask] of Object.entries({ ...REQUESTS, ...ON_DEMAND }))
        await time(job, () => ask(gateway))
      await gateway.close()
    }
    return new Map([...samples].map(([job, times]) => [job, median(times)]))
  })
}
