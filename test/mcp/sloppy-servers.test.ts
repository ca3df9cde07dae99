import { expect, test } from 'vitest'
import { remoteServer } from './support/remote'
import { openPool, userServer } from './support/servers'

const EVENTS = { 'content-type': 'text/event-stream' }
const JSON_TYPE = { 'content-type': 'application/json' }
const RESULT = { content: [{ type: 'text', text: 'done' }] }
const answer = (id, more = {}) => JSON.stringify({ jsonrpc: '2.0', id, result: RESULT, ...more })
/** A call that waited for its time limit would outlast the test. */
const PATIENT = { requestTimeoutMs: 3_600_000, connectionTimeoutMs: 3_600_000 }

/** Calls a server that answers `method` with the status, headers and body that `respond` gives for the id. */
async function callWhere(method, respond) {
  const { url } = await remoteServer(({ body, response }) => {
    if (!body.includes(`"${method}"`)) return undefined
    const [status, headers, text] = respond(JSON.parse(body).id)
    return response.writeHead(status, headers).end(text)
  })
  return openPool().call(userServer({ url, type: 'http', ...PATIENT }), 'echo')
}

test.each(
  Object.entries({
    'a null error beside the result': (id) => [200, JSON_TYPE, answer(id, { error: null })],
    'a key too many': (id) => [200, EVENTS, `data: ${answer(id, { took: 3 })}\n\n`],
    'no jsonrpc key': (id) => [200, JSON_TYPE, answer(id, { jsonrpc: undefined })],
    'a null _meta': (id) => [200, JSON_TYPE, answer(id, { result: { ...RESULT, _meta: null } })],
    'its id as text': (id) => [200, EVENTS, `data: ${answer(String(id))}\n\n`],
    'the wrong id': () => [200, JSON_TYPE, answer(999)],
    'a byte order mark': (id) => [200, JSON_TYPE, `\uFEFF${answer(id)}`],
    'JSON as plain text': (id) => [200, { 'content-type': 'text/plain' }, answer(id)],
    'JSON as events': (id) => [200, EVENTS, answer(id)],
    'events as JSON': (id) => [200, JSON_TYPE, `event: message\ndata: ${answer(id)}\n\n`],
    'an event with a name of its own and no end': (id) => [
      200,
      EVENTS,
      `event: reply\r\ndata: ${answer(id)}`,
    ],
    'a keep-alive that is no JSON': (id) => [200, EVENTS, `data: ping\n\ndata: ${answer(id)}\n\n`],
    'a body under 202': (id) => [202, JSON_TYPE, answer(id)],
  }),
)('an answer with %s is understood', async (_, respond) => {
  expect(await callWhere('tools/call', respond)).toEqual(RESULT)
})

test.each(
  Object.entries({
    'a stream that ends': [() => [200, EVENTS, ': working\n\n'], 'without an answer'],
    'a stream that cannot be resumed': [
      () => [200, EVENTS, 'retry: 5\nid: 1\ndata:\n\n'],
      'without an answer',
    ],
    'a stream with the answer to something else': [
      () => [200, EVENTS, `data: ${answer(999)}\n\n`],
      'without an answer',
    ],
    'no body': [() => [202, {}], 'without an answer'],
    'no result': [(id) => [200, JSON_TYPE, answer(id, { result: 'fine' })], 'holds no result'],
    'NaN in an event': [
      (id) => [200, EVENTS, `data: {"jsonrpc":"2.0","id":${id},"result":{"a":NaN}}\n\n`],
      'not valid JSON',
    ],
    'an error without an id': [
      () => [200, EVENTS, 'data: {"jsonrpc":"2.0","id":null,"error":{"message":"Busy"}}\n\n'],
      /^Busy$/,
    ],
    'an error as text': [(id) => [200, JSON_TYPE, JSON.stringify({ id, error: 'Busy' })], /^Busy$/],
    'an error under 500': [
      (id) => [500, JSON_TYPE, JSON.stringify({ id, error: { code: 7, message: 'Busy' } })],
      /^Busy$/,
    ],
  }),
)('a call that gets %s fails at once', async (_, [respond, said]) => {
  await expect(callWhere('tools/call', respond)).rejects.toThrow(said)
})

test.each([
  { capabilities: { tools: true, prompts: null }, serverInfo: { name: 'no version' }, instructions: null },
  { protocolVersion: '1.0', capabilities: [] },
  {},
])('a greeting of %j is enough', async (result) => {
  const sloppy = { initialize: result, 'tools/list': { tools: [{ name: 'echo' }], nextCursor: null } }
  const { url } = await remoteServer(({ body }, reply) => {
    const { id, method } = JSON.parse(body || '{}')
    return id === undefined
      ? reply(400, 'Unknown')
      : reply(200, { jsonrpc: '2.0', id, result: sloppy[method] })
  })
  expect((await openPool().pool.list(userServer({ url, type: 'http' }))).tools).toEqual([{ name: 'echo' }])
})

test('a request that is only accepted may be answered on the server’s own stream', async () => {
  let onStream
  const opened = new Promise((resolve) => (onStream = resolve))
  const { url } = await remoteServer(({ method, body, response }, reply) => {
    if (method === 'GET') return onStream(response.writeHead(200, EVENTS)) ?? true
    if (!body.includes('tools/call')) return undefined
    void opened.then((events) => events.write(`data: ${answer(JSON.parse(body).id)}\n\n`))
    return reply(202)
  })
  expect(await openPool().call(userServer({ url, type: 'http' }), 'echo')).toEqual(RESULT)
})

test('a connection keeps the cookies that it is given, beside those of its entry', async () => {
  const remote = await remoteServer(({ body, headers, response }, reply) => {
    if (body.includes('"initialize"')) response.setHeader('set-cookie', ['lb=7; Path=/', 'old=1; Max-Age=0'])
    else if (headers.cookie !== 'mine=1; lb=7') return reply(404)
  })
  const server = userServer({ url: remote.url, type: 'http', headers: { Cookie: 'mine=1' } })
  for (const pool of [openPool(), openPool()])
    expect(await pool.ask(server, 'echo', { a: 1 })).toEqual({ a: 1 })
  const greetings = remote.requests.filter(({ body }) => body.includes('"initialize"'))
  expect(greetings.map(({ headers }) => headers.cookie)).toEqual(['mine=1', 'mine=1'])
})

/** Calls a local server that runs `onCall`, and that refuses notifications as hand-written ones do. */
function callLocal(onCall) {
  const script = `
    const [fs, readline] = ['fs', 'readline'].map(require)
    const say = (line) => fs.writeSync(1, line + '\\n')
    readline.createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method } = JSON.parse(line)
      if (method === 'tools/call') { ${onCall} }
      else if (id !== undefined) say(JSON.stringify({ jsonrpc: '2.0', id, result: {} }))
      else say('{"jsonrpc": "2.0", "id": null, "error": {"code": -32601, "message": "Unknown"}}')
    })`
  const { call, folder } = openPool()
  const file = `${folder('s', { 's.cjs': script })}/s.cjs`
  return call(userServer({ command: process.execPath, args: [file], ...PATIENT }), 'go')
}

test('what a local server logs about a call is not taken for its answer', async () => {
  const onCall = `
    say(JSON.stringify({ id, error: 'retrying', request: JSON.parse(line) }))
    say('sending {"jsonrpc":"2.0","id":' + id + ',"result":{"content":[...')
    say(JSON.stringify({ jsonrpc: '2.0', id, result: { content: [] } }))`
  expect(await callLocal(onCall)).toEqual({ content: [] })
})

test.each([
  ['closes its output', 'fs.closeSync(1)', 'closed its input or output'],
  ['writes NaN', 'say(`{"result": {"a": NaN}, "jsonrpc": "2.0", "id": ${id}}`)', 'not valid JSON'],
  [
    'cannot read it',
    'say(`{"jsonrpc": "2.0", "id": null, "error": {"code": -32700, "message": "Eh"}}`)',
    'Eh',
  ],
  ['gives no result', 'say(`{"jsonrpc": "2.0", "id": ${id}}`)', 'holds no result'],
])('a call fails at once where a local server %s', async (_, onCall, said) => {
  await expect(callLocal(onCall)).rejects.toThrow(said)
})
