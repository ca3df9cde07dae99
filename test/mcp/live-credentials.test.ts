import { expect, onTestFinished, test } from 'vitest'
import { signIn } from '../../src/main/services/mcp/sign-in'
import { connectGateway } from '../support/gateway'
import { sandbox } from '../support/sandbox'
import { browse, issuer, protectedServer, remoteServer } from './support/remote'

async function agentOf(machine, entry) {
  await machine.json('mcp', 'set', 'docs', JSON.stringify(entry))
  const agent = await connectGateway(machine)
  onTestFinished(agent.close)
  expect(await agent.toolNames()).not.toContain('docs__echo')
  return agent
}

test('a connected agent gains a server at sign-in, and loses it at sign-out', async () => {
  const machine = sandbox()
  const agent = await agentOf(machine, { url: (await protectedServer(await issuer())).url })
  await signIn(machine.home, 'docs', browse)
  await expect
    .poll(() => agent.notices.map(({ method }) => method))
    .toContain('notifications/tools/list_changed')
  expect(await agent.text('docs__echo', { a: 1 })).toBe('{"a":1}')
  await machine.json('mcp', 'logout', 'docs')
  await expect(agent.text('docs__echo')).rejects.toThrow()
})

test("a connected agent's next call carries a new secret", async () => {
  const machine = sandbox()
  const remote = await remoteServer()
  const agent = await agentOf(machine, { url: remote.url, headers: { 'X-Key': '${KEY}' } })
  for (const key of ['first-key', 'second-key']) {
    await machine.json('plugins', 'configure', 'docs', `KEY=${key}`)
    await agent.text('docs__echo')
    expect(remote.requests.findLast(({ body }) => body.includes('tools/call')).headers['x-key']).toBe(key)
  }
})
