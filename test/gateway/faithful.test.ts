// What a client sees through the gateway equals what it sees directly, but for names. Clients and server
// here work on JSON text, since parsing it would lose the very differences that are looked for.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import fc from 'fast-check'
import { parseTree } from 'jsonc-parser'
import { expect, onTestFinished, test } from 'vitest'
import { markNumbers, stringifyExactly } from '../../src/shared/exact-numbers'
import { connectAgent } from '../support/agent'
import { CLI } from '../support/environment'
import { ERAS, serveHttp } from '../support/gateway'
import { sandbox } from '../support/sandbox'
import { configure, stub } from './servers'

const MIRROR = join(import.meta.dirname, 'mirror-server.mjs')
const URI = 'note://shared'
const PUBLIC = 'plugboard://servers/b/'

const longNumber = fc.oneof(
  fc.bigInt({ min: 2n ** 53n, max: 2n ** 80n }).map(String),
  fc.constantFrom('-9223372036854775808', '0.12345678901234567890123', '1e400', '7', '0.5'),
)
const anyNumber = fc.oneof(longNumber, fc.constantFrom('1.0', '-0', '1E3', '2.50', '1e-7'))
const stringText = fc
  .oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('\\', '"1.0', '\\" 12345678901234567890', '\u2028'))
  .map((text) => JSON.stringify(text))
const objectText = (value, key = fc.constantFrom('a', 'é', 'x-vendor', 'constructor')) =>
  fc
    .uniqueArray(fc.tuple(key, value), { selector: ([name]) => name, maxLength: 3 })
    .map((pairs) => `{${pairs.map(([name, text]) => `"${name}": ${text}`)}}`)
const jsonText = (number) =>
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      number,
      stringText,
      fc.constantFrom('null', 'true'),
      fc.array(tie('value'), { maxLength: 3 }).map((items) => `[${items}]`),
      objectText(tie('value')),
    ),
  })).value
const payload = objectText(jsonText(anyNumber), fc.constantFrom('id', 'rows', '__proto__'))
const extra = jsonText(longNumber)

/** Like `JSON.parse`, but a number stays as it was written. */
function exactly(text) {
  const valueOf = ({ type, children, value, offset, length }) => {
    if (type === 'number') return { number: text.slice(offset, offset + length) }
    if (type === 'array') return children.map(valueOf)
    if (type !== 'object') return value
    return new Map(children.map(({ children: [key, item] }) => [key.value, valueOf(item)]))
  }
  return valueOf(parseTree(text))
}

function start(machine, ...args) {
  const child = spawn(process.execPath, args, { env: machine.env, cwd: machine.workspace })
  const exited = once(child, 'exit')
  onTestFinished(async () => void (child.kill() && (await exited)))
  return child
}

function overStdio(child) {
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  return async (request) => {
    child.stdin.write(`${request}\n`)
    for (;;) {
      const { value } = await lines.next()
      if (JSON.parse(value).id !== undefined) return value
    }
  }
}

async function overHttp(machine) {
  const { url, token, close } = await serveHttp(machine)
  onTestFinished(close)
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  }
  return async (body) => {
    const response = await fetch(url, { method: 'POST', headers, body })
    headers['mcp-session-id'] ??= response.headers.get('mcp-session-id')
    return (await response.text())
      .split('\n')
      .findLast((line) => line.startsWith('data: '))
      .slice(6)
  }
}

const message = (method, params = '{}') => `{"jsonrpc":"2.0","id":1,"method":"${method}","params":${params}}`
const INITIALIZE = message(
  'initialize',
  '{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"raw","version":"1"}}',
)

function listsWith([one, two, three]) {
  const schema = `{"type":"object","properties":{"id":{"maximum":9223372036854775807,"default":${one}}}}`
  return {
    initialize: `{"protocolVersion":"2025-11-25","capabilities":{"tools":{},"prompts":{},"resources":{}},"serverInfo":{"name":"m","version":"1"},"instructions":"Amounts are in cents."}`,
    'tools/list': `{"tools":[{"name":"go","inputSchema":${schema},"outputSchema":${schema},"later":${two},"_meta":{"ui":{"resourceUri":"${URI}"}}}]}`,
    'prompts/list': `{"prompts":[{"name":"go","later":${three}}]}`,
    'resources/list': `{"resources":[{"uri":"${URI}","name":"note","later":${two}}]}`,
    'resources/templates/list': `{"resourceTemplates":[{"uriTemplate":"${URI}/{id}","name":"notes","later":${one}}]}`,
  }
}

const block = fc.oneof(
  fc.tuple(stringText, extra).map(([text, more]) => `{"type":"text","text":${text},"later":${more}}`),
  extra.map((more) => `{"type":"hologram","frames":${more}}`),
  fc.constantFrom(
    `{"type":"resource_link","name":"n","uri":"${URI}"}`,
    `{"type":"resource","resource":{"uri":"${URI}/7","text":"seven"}}`,
  ),
)
const exchange = fc
  .record({
    method: fc.constantFrom('tools/call', 'tools/call', 'prompts/get', 'resources/read'),
    errorCode: fc.option(fc.constantFrom(-32002, -32602, -32050, 418), { freq: 2 }),
    blocks: fc.array(block, { maxLength: 3 }),
    input: payload,
    output: payload,
    more: extra,
  })
  .map(({ method, errorCode, blocks, input, output, more }) => {
    const [params, result] = {
      'tools/call': [
        `"name":"NAME","arguments":${input}`,
        `"content":[${blocks}],"structuredContent":${output}`,
      ],
      'prompts/get': [
        '"name":"NAME","arguments":{"about":"ADDRESS"}',
        `"messages":[${blocks.map((content) => `{"role":"user","content":${content}}`)}]`,
      ],
      'resources/read': [
        '"uri":"ADDRESS"',
        `"contents":[{"uri":"${URI}","text":""},{"uri":"${URI}/2","text":""}]`,
      ],
    }[method]
    const reply = errorCode
      ? `"error":{"code":${errorCode},"message":"No.","data":{"seen":SEEN,"uri":"${URI}","later":${more}}}`
      : `"result":{"seen":SEEN,${result},"later":${more},"_meta":{"trace":${more}}}`
    return message(
      method,
      `{${params},"later":${more},"_meta":{"trace":${more},"reply":${JSON.stringify(reply)}}}`,
    )
  })

/** An answer, with the request as its server saw it. */
function outcomeOf(text) {
  const answer = exactly(text)
  const body = answer.get('result') ?? answer.get('error').get('data')
  const params = exactly(body.get('seen')).get('params')
  // The gateway asks for progress on every request, to renew its time limit.
  params.get('_meta').delete('progressToken')
  body.set('seen', params)
  return answer
}

test.each([
  ['stdio', 'stdio'],
  ['HTTP', 'json'],
  ['stdio', 'events'],
  ['HTTP', 'sse'],
])('an agent on %s sees of a server on %s what it would see directly', async (toAgent, toServer) => {
  const machine = sandbox()
  const lists = join(machine.folder('m', { 'lists.json': listsWith(fc.sample(extra, 3)) }), 'lists.json')
  const local = { command: process.execPath, args: [MIRROR, lists] }
  const remote = async () => ({
    url: `http://127.0.0.1:${await once(start(machine, MIRROR, lists, toServer).stdout, 'data')}/mcp`,
    transport: toServer === 'sse' ? 'sse' : 'streamable-http',
  })
  // The first server takes the addresses, so that those of the second are rewritten.
  configure(machine, { a: local, b: toServer === 'stdio' ? local : await remote() })
  await machine.json('mcp', 'probe')
  const direct = overStdio(start(machine, MIRROR, lists))
  const gateway =
    toAgent === 'HTTP' ? await overHttp(machine) : overStdio(start(machine, CLI, 'gateway', 'serve'))
  const rewritten = (text) => text.replaceAll(`"${URI}`, `"${PUBLIC}${URI}`)

  const { instructions } = JSON.parse(await gateway(INITIALIZE)).result
  expect(instructions).toBe('## a, b (tools named a__*, b__*)\n\nAmounts are in cents.')
  for (const list of ['tools', 'prompts', 'resources', 'resources/templates']) {
    const lastOf = (text) => [...exactly(text).get('result').values()][0].at(-1)
    const expected = rewritten(await direct(message(`${list}/list`))).replace('"go"', '"b__go"')
    expect(lastOf(await gateway(message(`${list}/list`)))).toEqual(lastOf(expected))
  }

  await fc.assert(
    fc.asyncProperty(exchange, async (request) => {
      const as = (name, address) =>
        request.replace('"NAME"', `"${name}"`).replace('"ADDRESS"', `"${address}"`)
      const answer = await direct(as('go', URI))
      const expected = outcomeOf(answer.replace(/(?<!\\)"note:/g, `"${PUBLIC}note:`))
      expect(outcomeOf(await gateway(as('b__go', PUBLIC + URI)))).toEqual(expected)
    }),
    { numRuns: 80 },
  )
})

test('marked numbers are written as they were read', () => {
  fc.assert(
    fc.property(jsonText(anyNumber), (text) => {
      expect(exactly(stringifyExactly(JSON.parse(markNumbers(text, true))))).toEqual(exactly(text))
    }),
    { numRuns: 500 },
  )
  expect(JSON.parse(markNumbers('{"progress": 1.0, "total": 1e2}'))).toEqual({ progress: 1, total: 100 })
})

test.each(ERAS)('a %s agent gets the instructions of the servers that it may use', async (era) => {
  const machine = sandbox()
  const servers = { open: stub({ instructions: 'In cents.' }), shut: stub({ instructions: 'Secret.' }) }
  configure(machine, servers, { agents: { entries: { narrow: { tools: { deny: ['shut__*'] } } } } })
  await machine.json('mcp', 'probe')
  const { client } = await connectAgent(machine, { era, agent: 'narrow' })
  expect(client.getInstructions()).toBe('## open (tools named open__*)\n\nIn cents.')
})

test('a call without arguments sends an empty object, by every route', async () => {
  const machine = sandbox()
  configure(machine, { s: stub({ tools: ['given'] }) })
  const { client, text } = await connectAgent(machine)
  expect((await client.callTool({ name: 's__given' })).content[0].text).toBe('{}')
  expect(await text('tools_call', { name: 's__given' })).toBe('{}')
  expect((await machine.json('mcp', 'call', 's__given')).content[0].text).toBe('{}')
})

test('`mcp call` sends and prints a number as it was typed', async () => {
  const machine = sandbox()
  configure(machine, { s: stub({ tools: ['exact'] }) })
  for (const flags of [[], ['--json']]) {
    const { stdout } = await machine.run(
      'mcp',
      'call',
      's__exact',
      '{"id": 1234567890123456789, "x": 1.0}',
      ...flags,
    )
    expect(stdout).toMatch(/"id": 1234567890123456789,\s+"x": 1\.0\n/)
  }
})
