import { expect, test, vi } from 'vitest'
import { findProgram } from '../../src/main/processes/find-program'
import { sandbox } from '../support/sandbox'

// Windows answers so for an app execution alias.
vi.mock('node:fs', async (original) => {
  const fs = await original()
  const statSync = (path, options) => {
    if (String(path).includes('WindowsApps') && fs.existsSync(path))
      throw Object.assign(new Error(), { code: 'EACCES' })
    return fs.statSync(path, options)
  }
  return { ...fs, statSync }
})

test("on Windows the Store's aliases are programs", () => {
  const path = sandbox().folder('WindowsApps', { 'python.exe': '' })
  const find = (command) => findProgram(command, { path, cwd: path, extensions: '.COM;.EXE' })
  expect(['python', 'ruby'].map(find)).toEqual([`${path}/python.exe`, undefined])
})
