import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { PROTOCOLS } from './protocols.mjs'

/** A model server that plays `steps`. `callFor` turns a step into the agent's tool calls. */
export async function startModel(steps, callFor) {
  const received = { main: [], subagent: [], side: [] }
  const main = { kind: 'main', steps: [...steps], lastWord: 'done' }
  const subagents = []
  let startedAt
  let replies = 0

  // Only a subagent has its task as a message. Its parent has it inside a tool call.
  const scriptOf = ({ tools, context }) =>
    subagents.findLast(({ prompt }) => context.includes(prompt)) ??
    (tools.length > 0 ? main : { kind: 'side', steps: [], lastWord: 'ok' })

  function nextReply(script, request) {
    const step = script.steps.shift() ?? { say: script.lastWord }
    if ('say' in step) return step
    if ('subagent' in step) {
      step.prompt ??= `Do errand number ${subagents.length + 1}.`
      const { prompt, steps = [] } = step
      subagents.push({ kind: 'subagent', prompt, steps: [...steps], lastWord: 'errand done' })
    }
    const [call, ...later] = 'tool' in step ? [step] : [callFor(step, request)].flat()
    script.steps.unshift(...later)
    return { ...call, definition: request.tools.find(({ name }) => name === call.tool) }
  }

  const server = createServer(async (incoming, response) => {
    const afterMs = performance.now() - startedAt
    const bytes = await buffer(incoming)
    const protocol = PROTOCOLS.find(({ path }) => path.test(incoming.url))
    if (!protocol) return response.writeHead(404, { 'content-type': 'application/json' }).end('{}')

    const body = JSON.parse(bytes)
    const request = { ...protocol.read(body, incoming.url), bytes: bytes.length, afterMs, body }
    const script = scriptOf(request)
    received[script.kind].push(request)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of protocol.events(nextReply(script, request), `reply${++replies}`, body)) {
      if (event.type) response.write(`event: ${event.type}\n`)
      response.write(`data: ${JSON.stringify(event)}\n\n`)
    }
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    received,
    hasPlayedAll: () => main.steps.length === 0,
    startClock: () => (startedAt = performance.now()),
  }
}
