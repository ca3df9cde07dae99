// The script that finds Electron, in a project of its own where there is none yet.
import { spawnSync } from 'node:child_process'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PROJECT } from '../support/environment'
import { sandbox } from '../support/sandbox'

function evaluate(machine, { before = '', expression, env = {} }) {
  const project = machine.folder('project', {
    'runtime.mjs': readFileSync(join(PROJECT, 'scripts/electron-runtime.js')),
    'node_modules/electron/package.json': {},
    'node_modules/electron/install.js': `console.error(new Error('self-signed certificate').stack); process.exit(1)`,
    'main.mjs': `${before}; const runtime = await import('./runtime.mjs'); console.log(${expression})`,
  })
  const options = { env: { ...machine.env, PATH: machine.folder('bin'), ...env }, encoding: 'utf8' }
  return spawnSync(process.execPath, [join(project, 'main.mjs')], options)
}

test.each([
  ['darwin', 'Electron.app/Contents/MacOS/Electron'],
  ['win32', 'electron.exe'],
  ['linux', 'electron'],
])('on %s the override holds %s', (platform, program) => {
  const machine = sandbox()
  const folder = machine.folder('dist', { [program]: '' })
  const { stdout } = evaluate(machine, {
    before: `Object.defineProperty(process, 'platform', { value: '${platform}' })`,
    expression: 'runtime.findElectron()',
    env: { ELECTRON_OVERRIDE_DIST_PATH: folder },
  })
  expect(stdout.trim()).toBe(join(folder, program))
})

test('a failed download says why', () => {
  const { stderr } = evaluate(sandbox(), { expression: 'runtime.findElectron()' })
  expect(stderr).toContain('could not be downloaded (Error: self-signed certificate)')
})

test.each([
  [1, true],
  [0, false],
])('where asking for a user namespace ends with %i, the sandbox remedy is given: %s', (status, isGiven) => {
  const machine = sandbox()
  chmodSync(join(machine.folder('bin', { unshare: `#!/bin/sh\nexit ${status}` }), 'unshare'), 0o755)
  const helper = join(machine.folder('my dist', { 'chrome-sandbox': '' }), 'chrome-sandbox')
  const { stdout } = evaluate(machine, {
    before: 'process.getuid = () => 1000',
    expression: `runtime.sandboxRemedy(${JSON.stringify(join(helper, '../electron'))})`,
  })
  expect(stdout).toContain(
    isGiven ? `sudo chown root:root '${helper}' && sudo chmod 4755 '${helper}'` : 'undefined',
  )
})
