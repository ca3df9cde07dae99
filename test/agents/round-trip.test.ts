import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { parse } from 'smol-toml'
import { describe, expect, test } from 'vitest'
import { readDocument, tableAt } from '../../src/main/agents/config/document'
import { saveDocument } from '../../src/main/agents/config/save'
import { addEntry, removeEntry } from '../../src/main/agents/connection'
import { findAgent } from '../../src/main/agents/registry'
import { editJson } from '../../src/main/base/json-edit'
import { sandbox } from '../support/sandbox'
import { asSaved, jsonText, tomlText } from './documents'

const blank = (comment) => asSaved(fc.constantFrom('', '\n', '  \n\n', comment))
const SYNTAXES = [
  ['JSON', 'cursor', jsonText('json')],
  ['JSONC', 'vscode', jsonText('jsonc')],
  ['JSON5', 'openclaw', jsonText('json5')],
  ['TOML', 'codex', tomlText],
] as const

function agentOn({ userHome }, id) {
  return {
    ...findAgent({ platform: 'linux', userHome, env: {} }, id),
    configFile: join(userHome, 'settings'),
  }
}

/** Writes the file, and discards the run where something other than a table holds the servers. */
async function begin(agent, text) {
  if (text === undefined) rmSync(agent.configFile, { force: true })
  else writeFileSync(agent.configFile, text)
  const document = await readDocument(agent.configFile, agent.syntax)
  try {
    tableAt(document, agent.serversAt)
  } catch {
    fc.pre(false)
  }
}

const contentOf = ({ configFile }) => (existsSync(configFile) ? readFileSync(configFile, 'utf8') : undefined)

describe.each(SYNTAXES)('in %s', (syntax, id, texts) => {
  test('connecting and then disconnecting restores the file byte for byte', async () => {
    const machine = sandbox()
    const agent = agentOn(machine, id)
    const files = fc.oneof(
      { arbitrary: texts, weight: 6 },
      blank(syntax === 'TOML' ? '# only' : '// only'),
      fc.constant(undefined),
    )
    const property = fc.asyncProperty(files, async (text) => {
      await begin(agent, text)
      const { edited } = await addEntry(machine.home, agent)
      const servers = tableAt(await readDocument(agent.configFile, agent.syntax), agent.serversAt)
      expect(servers.plugboard).toMatchObject({ args: ['gateway', 'serve', '--agent', id] })
      const fromShownLine = contentOf(agent)
        .split(/\r?\n/)
        .slice(edited.added.line - 1)
      expect(fromShownLine[0]).toContain(edited.added.text.split('\n')[0])
      expect(fromShownLine.join('\n')).toContain(edited.added.text)

      await removeEntry(machine.home, agent)
      expect(contentOf(agent)).toBe(text)
    })
    await fc.assert(property, { numRuns: 80 })
  })

  test('an edit made in between survives, and nothing of ours does', async () => {
    const machine = sandbox()
    const agent = agentOn(machine, id)
    const edit = (text) =>
      syntax === 'TOML' ? text.replace(/^\ufeff?/, '$&newer = 1\n') : editJson(text, [[['newer'], 1]])
    const meaning = (text) => text.replace(/\s/g, '')
    const property = fc.asyncProperty(texts, async (text) => {
      // A null in place of the servers comes back as no key at all, which means the same.
      fc.pre(!text.includes('null'))
      await begin(agent, text)
      await addEntry(machine.home, agent)
      writeFileSync(agent.configFile, edit(contentOf(agent)))

      expect((await removeEntry(machine.home, agent)).outcome).toBe('removed')
      expect(meaning(contentOf(agent))).toBe(meaning(edit(text)))
    })
    await fc.assert(property, { numRuns: 80 })
  })
})

test.each([
  '[mcp_servers.plugboard]\ncommand = "theirs" # keep\n[mcp_servers.plugboard.env]\nA = "b"\n\n[other]\n',
  '[mcp_servers]\nplugboard = { command = "theirs", env = { A = "b" } }\nmine.command = "x"\n',
  'mcp_servers.plugboard.command = "theirs"\nmcp_servers.plugboard.env.A = "b"',
  'mcp_servers = { plugboard = { command = "theirs", env = { A = "b" } }, mine = { command = "x" } }',
])('an entry that was replaced comes back after newer edits to %j', async (text) => {
  const machine = sandbox()
  const agent = agentOn(machine, 'codex')
  await begin(agent, text)
  await addEntry(machine.home, agent, true)
  expect(contentOf(agent)).not.toContain('theirs')

  writeFileSync(agent.configFile, `newer = 1\n${contentOf(agent)}`)
  await removeEntry(machine.home, agent)
  expect(parse(contentOf(agent))).toEqual({ newer: 1, ...parse(text) })
})

test('a file that the agent writes between our read and our write is not overwritten', async () => {
  const machine = sandbox()
  const agent = agentOn(machine, 'cursor')
  writeFileSync(agent.configFile, '{"older": 1}')
  const document = await readDocument(agent.configFile, agent.syntax)
  writeFileSync(agent.configFile, '{"newer": 1}')
  expect(saveDocument(document, '{"ours": 1}', join(machine.dir, 'backup'))).toBe(false)
  expect(contentOf(agent)).toBe('{"newer": 1}')
})
