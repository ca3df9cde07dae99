import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { parse } from 'smol-toml'
import { describe, expect, test } from 'vitest'
import { readDocument, tableAt } from '../../src/main/agents/config/document'
import { saveDocument } from '../../src/main/agents/config/save'
import { withEdits } from '../../src/main/agents/config/edit'
import { gatewaySetting } from '../../src/main/agents/registration'
import { findAgent } from '../../src/main/agents/registry'
import { editJson } from '../../src/main/base/json/edit'
import { syncSettings } from '../../src/main/delivery/reconcile/sync-settings'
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
  const document = readDocument(agent.configFile, agent.syntax)
  try {
    tableAt(document, agent.serversAt)
  } catch {
    fc.pre(false)
  }
}

/** The gateway's entry, and with it a key or an item for each of two plugins. */
function connect({ home }, agent, withPlugins = false) {
  const { file, syntax, ...entry } = gatewaySetting(home, agent)
  const forPlugin = (name) => [
    { path: ['ours', `${name}@plugboard`], value: { enabled: true } },
    ...(syntax === 'toml' ? [] : [{ path: ['allowed', 'list'], item: name }]),
  ]
  const wanted = [entry, ...(withPlugins ? ['one', 'two'].flatMap(forPlugin) : [])]
  const sync = (before, settings) =>
    syncSettings(
      home,
      { file, syntax },
      before,
      settings.map((setting) => ({ ...setting, recipient: agent.id })),
    )
  const { record } = sync(sync(undefined, [entry]).record, wanted)
  return () => sync(record, [])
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
      const { path, value } = gatewaySetting(machine.home, agent)
      const edited = withEdits(readDocument(agent.configFile, agent.syntax), [[path, value]])
      const disconnect = connect(machine, agent, true)
      const servers = tableAt(readDocument(agent.configFile, agent.syntax), agent.serversAt)
      expect(servers.plugboard).toMatchObject({ args: ['gateway', 'serve', '--agent', id] })
      const fromShownLine = edited.text.split(/\r?\n/).slice(edited.added.line - 1)
      expect(fromShownLine[0]).toContain(edited.added.text.split('\n')[0])
      expect(fromShownLine.join('\n')).toContain(edited.added.text)

      disconnect()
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
      const disconnect = connect(machine, agent, true)
      writeFileSync(agent.configFile, edit(contentOf(agent)))

      expect(disconnect().isRestored).toBe(false)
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
  const disconnect = connect(machine, agent)
  expect(contentOf(agent)).not.toContain('theirs')

  writeFileSync(agent.configFile, `newer = 1\n${contentOf(agent)}`)
  disconnect()
  expect(parse(contentOf(agent))).toEqual({ newer: 1, ...parse(text) })
})

test('a file that the agent writes between our read and our write is not overwritten', async () => {
  const machine = sandbox()
  const agent = agentOn(machine, 'cursor')
  writeFileSync(agent.configFile, '{"older": 1}')
  const document = readDocument(agent.configFile, agent.syntax)
  writeFileSync(agent.configFile, '{"newer": 1}')
  expect(saveDocument(document, '{"ours": 1}', join(machine.dir, 'backup'))).toBe(false)
  expect(contentOf(agent)).toBe('{"newer": 1}')
})

test("an item joins and leaves the user's list, whose comments and other items stay", () => {
  const machine = sandbox()
  const agent = agentOn(machine, 'vscode')
  const original = '{\n  "allowed": { "list": [\n    "mine", // why\n    ["two"],\n    "two"\n  ] }\n}\n'
  writeFileSync(agent.configFile, original)
  const disconnect = connect(machine, agent, true)
  expect(readDocument(agent.configFile, 'json').value.allowed).toEqual({
    list: ['mine', ['two'], 'two', 'one'],
  })

  writeFileSync(agent.configFile, `// newer\n${contentOf(agent)}`)
  disconnect()
  expect(contentOf(agent)).toBe(`// newer\n${original}`)
})
