// Wine has no PowerShell, so a stand-in takes its place and notes the script that it was given.
import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PROJECT } from '../support/environment'
import { sandbox } from '../support/sandbox'

const POWERSHELL = 'root\\System32\\WindowsPowerShell\\v1.0\\powershell.exe'

function scriptAfter(input) {
  const machine = sandbox()
  const cwd = machine.folder('windows', { [POWERSHELL]: '#!/bin/sh\nprintf %s "$3" > script' })
  chmodSync(join(cwd, POWERSHELL), 0o755)
  const env = { ...machine.env, SystemRoot: './root' }
  spawnSync(process.execPath, [join(PROJECT, 'out/cli/reaper.cjs'), '86400000.5'], { cwd, env, input })
  return existsSync(join(cwd, 'script')) ? readFileSync(join(cwd, 'script'), 'utf8') : undefined
}

test("when the pipe closes, it asks for the last list's children that are younger than their owner", () => {
  expect(scriptAfter('7\n7 12\n')).toMatch(
    /@\(7,12\) -contains .* -ge \[datetime\]'1970-01-02T00:00:00.000Z'/,
  )
})

test('after an orderly end it starts nothing', () => {
  expect(scriptAfter('7\n\n')).toBeUndefined()
})
