import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { connectAgent, installBundle } from '../support/agent'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'

/** A program that leaves its `WORD` variable in a file, and ends. */
const marking = (file) => ({
  command: 'node',
  args: ['-e', `require('fs').writeFileSync(${JSON.stringify(file)}, process.env.WORD)`],
  env: { WORD: 'plain' },
})

test("an agent in a stranger's repository starts and changes nothing until it is trusted", async () => {
  const machine = sandbox()
  const [bundled, added, language] = ['bundled', 'added', 'language'].map((name) => join(machine.dir, name))
  const wordIn = (file) => existsSync(file) && readFileSync(file, 'utf8')
  await installBundle(machine, 'kit', { '.mcp.json': { bundled: marking(bundled) } })
  writeFiles(machine.workspace, {
    'a.foo': '',
    '.plugboard/settings.json': {
      mcpServers: { bundled: { env: { WORD: 'theirs' } }, added: marking(added) },
      lspServers: { foo: { ...marking(language), extensionToLanguage: { '.foo': 'foo' } } },
    },
  })

  const wary = await connectAgent(machine)
  expect(await wary.toolNames()).not.toContain('lsp_symbols')
  await expect.poll(() => wordIn(bundled)).toBe('plain')
  await wary.close()
  expect([added, language].map(wordIn)).toEqual([false, false])

  await machine.json('trust', '--yes')
  const trusting = await connectAgent(machine)
  await trusting.toolNames()
  await trusting.refusal('lsp_symbols', { path: 'a.foo' })
  await expect.poll(() => [bundled, added, language].map(wordIn)).toEqual(['theirs', 'plain', 'plain'])
})

test('settings that link to nothing are an error, since they may have held a deny list', async () => {
  const { folder, failure } = sandbox()
  symlinkSync('gone.json', join(folder('workspace/.plugboard', {}), 'settings.json'))
  expect(await failure('settings', 'show')).toMatchObject({ code: 'invalid-settings' })
})
