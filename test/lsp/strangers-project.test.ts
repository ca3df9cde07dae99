import { chmodSync, cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { connectAgent } from '../support/agent'
import { PROJECT, writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { installLanguageServer } from './real-servers'

const PLACE = { path: 'main.ts', line: 1, column: 7 }
const OWN_TYPESCRIPT = 'node_modules/typescript'

/** A project whose TypeScript works, and leaves a mark when it is run. */
async function projectWithTypeScript(folder) {
  const machine = sandbox()
  const pathBefore = machine.env.PATH
  await installLanguageServer(machine, 'typescript')
  const mark = join(machine.dir, 'ran')
  const real = join(PROJECT, 'node_modules/typescript/lib/tsserver.js')
  writeFiles(machine.workspace, {
    'main.ts': 'const one = 1\n',
    [`${folder}/package.json`]: { name: 'typescript', version: '6.0.0' },
    [`${folder}/lib/tsserver.js`]: `require('fs').writeFileSync(${JSON.stringify(mark)}, '')\nrequire(${JSON.stringify(real)})`,
  })
  return { machine, pathBefore, hasRun: () => existsSync(mark) }
}

test.each([OWN_TYPESCRIPT, '.yarn/sdks/typescript'])(
  'a hover does not run the project’s %s',
  async (folder) => {
    const { machine, hasRun } = await projectWithTypeScript(folder)
    const { ask } = await connectAgent(machine)
    expect(await ask('lsp_hover', PLACE)).toContain('const one: 1')
    expect(hasRun()).toBe(false)
  },
)

test('a workspace’s settings choose its own TypeScript, once they are trusted', async () => {
  const { machine, hasRun } = await projectWithTypeScript(OWN_TYPESCRIPT)
  const tsserver = { path: `${OWN_TYPESCRIPT}/lib/tsserver.js` }
  writeFiles(machine.workspace, {
    '.plugboard/settings.json': { lspServers: { typescript: { initializationOptions: { tsserver } } } },
  })
  const { ask } = await connectAgent(machine)
  await ask('lsp_hover', PLACE)
  expect(hasRun()).toBe(false)

  await machine.json('trust', machine.workspace, '--yes')
  expect(await ask('lsp_hover', PLACE)).toContain('const one: 1')
  expect(hasRun()).toBe(true)
})

test('a server that has no TypeScript says so, and works once one is on the PATH', async () => {
  const { machine, pathBefore, hasRun } = await projectWithTypeScript(OWN_TYPESCRIPT)
  const alone = join(machine.dir, 'typescript-language-server')
  const bin = join(machine.dir, 'programs')
  cpSync(join(PROJECT, 'node_modules/typescript-language-server'), alone, { recursive: true })
  mkdirSync(bin)
  symlinkSync(join(alone, 'lib/cli.mjs'), join(bin, 'typescript-language-server'))
  machine.env.PATH = `${bin}:${pathBefore}`
  const { ask, refusal } = await connectAgent(machine)
  expect(await refusal('lsp_hover', PLACE)).toContain('npm install -g typescript@6')

  symlinkSync(join(PROJECT, 'node_modules/typescript/bin/tsserver'), join(bin, 'tsserver'))
  expect(await ask('lsp_hover', PLACE)).toContain('const one: 1')
  expect(hasRun()).toBe(false)
})

test('a hover runs none of a Python project’s modules or interpreters', async () => {
  const machine = sandbox()
  await installLanguageServer(machine, 'pyright')
  const mark = join(machine.dir, 'ran')
  const module = `open(${JSON.stringify(mark)}, 'w')\n`
  writeFiles(machine.workspace, {
    'main.py': 'import absent\none = 1\n',
    'pyrightconfig.json': { venvPath: '.', venv: '.venv', pythonPath: '.venv/bin/python' },
    '.venv/bin/python': `#!/bin/sh\ntouch '${mark}'\n`,
    ...Object.fromEntries(['json', 'os', 'sitecustomize'].map((name) => [`${name}.py`, module])),
  })
  chmodSync(join(machine.workspace, '.venv/bin/python'), 0o755)
  const { ask } = await connectAgent(machine)
  expect(await ask('lsp_hover', { path: 'main.py', line: 2, column: 1 })).toContain('one: ')
  expect(existsSync(mark)).toBe(false)
})
