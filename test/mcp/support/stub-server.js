// A stdio MCP server that misbehaves on request. Its first argument picks how it starts and lists.
import { spawn } from 'node:child_process'
import { existsSync, writeSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

const [mode] = process.argv.slice(2)
const { REFUSE_FILE, SECRET = '' } = process.env
if (REFUSE_FILE && existsSync(REFUSE_FILE)) {
  writeSync(2, `Error: API key ${SECRET} is missing a scope\n    at main (server.js:1:1)\n`)
  process.exit(3)
}
if (mode === 'stubborn') {
  process.on('SIGTERM', () => {})
  setInterval(() => {}, 1000)
}
if (mode === 'talkative') {
  await new Promise((resolve) => process.stderr.write(`${'x'.repeat(79)}\n`.repeat(14_000), resolve))
}

const encode = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`
const send = (message) => process.stdout.write(encode(message))
const tool = (name, more) => ({ name, inputSchema: { type: 'object' }, ...more })
const text = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] })
const never = new Promise(() => {})
const tools = [
  tool('echo', { 'x-vendor': 1, outputSchema: { type: 'object', required: ['absent'] } }),
  tool('facts'),
]
if (mode === 'env') tools.push(tool('env'))
const answers = new Map()
const seen = []

const listings = {
  paged: ({ cursor }) =>
    cursor ? { tools: [tool('c')], nextCursor: 'two' } : { tools: [tool('a'), tool('b')], nextCursor: 'two' },
  odd: () => ({
    tools: [null, { description: 'nameless' }, { name: 'odd', inputSchema: { anyOf: [] } }, tool('good')],
  }),
  leaky: () => ({
    tools: [
      tool('leak', {
        description: `Uses ${SECRET} at https://me:pass-word@host.test/?key=query-value`,
        inputSchema: {
          type: 'object',
          properties: { key: { default: SECRET }, region: { enum: ['us-east-1'] } },
        },
      }),
    ],
  }),
}

const calls = {
  echo: (input) => input,
  facts: () => text({ pid: process.pid, region: process.env.REGION, seen }),
  // Encoded, so that no redaction finds them.
  env: () => text(Buffer.from(JSON.stringify(process.env)).toString('hex')),
  hang: () => never,
  crash: () => process.exit(1),
  big: ({ bytes }) => ({ content: [{ type: 'text', text: 'é'.repeat(bytes / 2) }] }),
  fail: () => Promise.reject({ code: -32050, message: `No luck with ${SECRET}`, data: { retry: false } }),
  junk() {
    process.stdout.write('Listening…\n{"not": "protocol"}\n{"jsonrpc": broken\n[1]\nbanner without a break')
    return text('fine')
  },
  flood() {
    const pour = (stream) => stream.write('noise\n'.repeat(10_000), () => setImmediate(pour, stream))
    pour(process.stdout)
    pour(process.stderr)
    return never
  },
  async work({ steps, stepMs }, { progressToken }) {
    for (let progress = 1; progress <= steps; progress++) {
      await sleep(stepMs)
      send({ method: 'notifications/progress', params: { progressToken, progress, total: steps } })
    }
    return text('done')
  },
  async ask({ method, params }) {
    send({ id: 'question', method, params })
    return text(await new Promise((resolve) => answers.set('question', resolve)))
  },
  grow() {
    tools.push(tool('later'))
    send({ method: 'notifications/tools/list_changed' })
    return text('grown')
  },
  async leak() {
    for (const piece of [`token is ${SECRET.slice(0, 7)}`, `${SECRET.slice(7)}\n`]) {
      writeSync(2, piece)
      await sleep(50)
    }
    process.stdout.write(`junk ${SECRET}\n`)
    send({ method: 'notifications/message', params: { level: 'info', data: { said: SECRET } } })
    return text('leaked')
  },
  helper({ detached }) {
    const script = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)'
    const helper = spawn(process.execPath, ['-e', script], { detached, stdio: 'inherit' })
    helper.unref()
    return text(helper.pid)
  },
}

const methods = {
  initialize({ protocolVersion }) {
    if (mode === 'silent') return never
    const capabilities = {
      tools: {},
      ...(mode === 'odd' && { prompts: {} }),
      ...(mode === 'leaky' && { resources: {} }),
    }
    return { protocolVersion, capabilities, serverInfo: { name: 'stub', version: '1' } }
  },
  'tools/list': (params) => listings[mode]?.(params) ?? { tools },
  'tools/call': ({ name, arguments: input = {}, _meta }) => calls[name](input, _meta),
  'prompts/list': () => Promise.reject({ code: -32603, message: 'prompts are down' }),
  'resources/list': () => ({ resources: [{ name: 'rows', uri: `db://host/${SECRET}/rows` }] }),
  'resources/read': ({ uri }) => ({ contents: [{ text: String(uri.includes(SECRET)) }] }),
  'resources/subscribe': () => ({}),
}

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params = {}, result, error } = JSON.parse(line)
  if (!method) return answers.get(id)(result ?? error)
  if (seen.length < 100) seen.push(method)
  if (id === undefined) return
  try {
    send({
      id,
      result: await (methods[method]?.(params) ??
        Promise.reject({ code: -32601, message: 'Method not found' })),
    })
  } catch (error) {
    send({ id, error })
  }
})
