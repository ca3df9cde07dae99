import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { connectAgent, markdown } from '../support/agent'
import { sandbox } from '../support/sandbox'

/** Each takes about 500 tokens to list. */
const bulky = (name, more = {}) => ({
  '.claude-plugin/plugin.json': { name },
  'skills/work/SKILL.md': markdown({ description: `${name} `.repeat(200) }, 'Work.'),
  'agents/helper.md': markdown({ name: 'helper', description: `${name} `.repeat(200) }, `Help with ${name}.`),
  ...more,
})

async function machineWith(...names) {
  const machine = sandbox()
  await machine.json('agents', 'connect', 'claude-code')
  await machine.json('context', 'budget', '1700')
  const install = (name, flags = [], files = {}) =>
    machine.json('plugins', 'install', machine.folder(name, bulky(name, files)), ...flags)
  for (const name of names) await install(name)
  const listed = async (...args) =>
    (await machine.json('context', 'show', ...args)).agents[0].shares
      .flatMap(({ plugin, onDemand }) => (plugin && !onDemand ? plugin : []))
      .sort()
  return { ...machine, install, listed }
}

test('plugins past the budget are on demand, and a new one displaces none', async () => {
  const machine = await machineWith('aaaa', 'bbbb', 'cccc', 'dddd')
  expect(await machine.listed()).toEqual(['aaaa', 'bbbb'])
  await machine.install('eeee')
  expect(await machine.listed()).toEqual(['aaaa', 'bbbb'])

  const { client, ask } = await connectAgent(machine, { agent: 'claude-code' })
  expect(client.getInstructions()).toMatch(/skills_search: cccc, dddd, eeee\.$/)
  expect(await ask('skills_read', { name: 'dddd:helper' })).toContain('Help with dddd.')
  expect(await ask('skills_search', { query: 'aaaa' })).toContain('No skill matches')
  expect((await client.listPrompts()).prompts).toEqual([])
})

test('what is pinned, automated or chosen for a project comes first', async () => {
  const machine = await machineWith('aaaa', 'bbbb', 'cccc', 'dddd')
  await machine.json('context', 'pin', 'dddd')
  expect(await machine.listed()).toEqual(['aaaa', 'dddd'])
  await machine.install('eeee', ['--automation'], { 'bin/tool': 'true' })
  expect(await machine.listed()).toEqual(['dddd', 'eeee'])

  await machine.json('context', 'unpin', 'dddd')
  const other = machine.folder('other')
  await machine.install('ffff', ['--project'])
  await machine.install('gggg', ['--project', other])
  expect([await machine.listed('--project'), await machine.listed('--project', other)]).toEqual([
    ['eeee', 'ffff'],
    ['eeee', 'gggg'],
  ])
})

test.each(['0', '-5', '1.5', 'lots'])('a budget of %s is refused, and changes nothing', async (tokens) => {
  const machine = await machineWith()
  const before = readFileSync(machine.home.config, 'utf8')
  expect((await machine.failure('context', 'budget', tokens)).message).toContain('at least 500')
  expect(readFileSync(machine.home.config, 'utf8')).toBe(before)
})
