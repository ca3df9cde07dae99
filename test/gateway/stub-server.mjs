// An MCP server whose tools do what a test asks of them. Its first argument is JSON that describes it.
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

const {
  tools = ['echo'],
  like = { inputSchema: { type: 'object' } },
  pageSize = Infinity,
  journal,
  waitFor,
  exitWith,
  ...more
} = JSON.parse(process.argv[2] ?? '{}')
const note = (line) => journal && appendFileSync(journal, `${line}\n`)
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const text = (value) => ({ content: [{ type: 'text', text: String(value) }] })
const appears = async (file) => {
  while (!existsSync(file)) await sleep(20)
}
let count = 0
let lastLine

note(`start ${process.pid}`)
if (exitWith) {
  console.error(exitWith)
  process.exit(1)
}

const behaviours = {
  pid: () => text(process.pid),
  count: () => text(++count),
  env: ({ name }) => text(process.env[name]),
  give: ({ result }) => result,
  meta: (_, { _meta }) => text(JSON.stringify(_meta)),
  given: (_, params) => text(JSON.stringify(params.arguments)),
  exact(_, __, id) {
    const result = `{"content":[],"structuredContent":${/"arguments":(\{.*?\})/.exec(lastLine)[1]}}`
    process.stdout.write(`{"jsonrpc":"2.0","id":${id},"result":${result}}\n`)
    return new Promise(() => {})
  },
  refuse: ({ code = -32050 }) => Promise.reject({ code, message: 'Out of stock', data: { item: 7 } }),
  deep(_, __, id) {
    const nested = `${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`
    process.stdout.write(
      `{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":${nested}}}\n`,
    )
    return new Promise(() => {})
  },
  crash: () => process.exit(3),
  big: ({ bytes }) => text('x'.repeat(bytes)),
  async wait({ until, thenRead, text: said }) {
    note('waiting')
    await appears(until)
    return text(thenRead ? readFileSync(new URL(thenRead, import.meta.url), 'utf8') : said)
  },
  async steps({ total, pauseMs }, { _meta }) {
    for (let progress = 1; progress <= total; progress++) {
      send({
        method: 'notifications/progress',
        params: { progressToken: _meta.progressToken, progress, total },
      })
      await sleep(pauseMs)
    }
    return text('done')
  },
  flood() {
    process.stdout.write('not a message\n'.repeat(20_000))
    process.stderr.write('noise\n'.repeat(200_000))
    return text('flooded')
  },
  log({ levels, times = 1 }) {
    for (let sent = 0; sent < times; sent++) {
      for (const level of levels)
        send({
          method: 'notifications/message',
          params: { level, logger: 'db', data: `key ${process.env.KEY}` },
        })
    }
    return text('logged')
  },
  logLater({ until }) {
    void appears(until).then(() => behaviours.log({ levels: ['info', 'error'] }))
    return text('waiting')
  },
  grow({ name }) {
    tools.push(name)
    send({ method: 'notifications/tools/list_changed' })
    return text('grown')
  },
}

const methods = {
  async initialize({ protocolVersion }) {
    if (waitFor) await appears(waitFor)
    const capabilities = { tools: { listChanged: true }, prompts: {}, resources: {} }
    return {
      protocolVersion,
      capabilities,
      serverInfo: { name: 'stub', version: '1' },
      instructions: more.instructions,
    }
  },
  'tools/list'({ cursor = '0' }) {
    const end = Number(cursor) + pageSize
    const define = (tool) => (typeof tool === 'string' ? { ...like, name: tool } : tool)
    return {
      tools: tools.slice(Number(cursor), end).map(define),
      ...(end < tools.length && { nextCursor: `${end}` }),
    }
  },
  'tools/call'(params, id) {
    if (!more.quiet) note(`call ${params.name}`)
    return (behaviours[params.name] ?? ((input) => text(input.text ?? params.name)))(
      params.arguments ?? {},
      params,
      id,
    )
  },
  'prompts/list': () => ({ prompts: more.prompts ?? [] }),
  'prompts/get': ({ name }) => ({ messages: [{ role: 'user', content: { type: 'text', text: name } }] }),
  'resources/list': () => ({ resources: more.resources ?? [] }),
  'resources/templates/list': () => ({ resourceTemplates: more.resourceTemplates ?? [] }),
  'resources/read': ({ uri }) => ({ contents: [{ uri, text: `${uri} from ${more.label}` }] }),
}

createInterface({ input: process.stdin })
  .on('close', () => process.exit())
  .on('line', async (line) => {
    const { id, method, params = {} } = JSON.parse((lastLine = line))
    if (method === 'notifications/cancelled') note('cancelled')
    if (id === undefined) return
    try {
      send({ id, result: await methods[method](params, id) })
    } catch (error) {
      send({ id, error })
    }
  })
