import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { watched, watchState } from '../../src/main/desktop/watch'
import { currentHome, watchFolders } from '../../src/main/store'
import { sandbox } from '../support/sandbox'

const system = vi.hoisted(() => ({ isFull: false }))

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>()
  const watch = (...args: Parameters<typeof fs.watch>) => {
    if (system.isFull) throw Object.assign(new Error('No more watches.'), { code: 'EMFILE' })
    return fs.watch(...args)
  }
  return { ...fs, watch }
})

function useUpWatches() {
  system.isFull = true
  onTestFinished(() => void (system.isFull = false))
}

test('a watch goes on when the system allows no new ones', async () => {
  const folder = join(sandbox().workspace, 'watched')
  mkdirSync(folder, { recursive: true })
  const onChange = vi.fn()
  onTestFinished(watchFolders([folder], onChange))
  useUpWatches()
  for (const name of ['first', 'second']) {
    onChange.mockClear()
    writeFileSync(join(folder, name), '')
    await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 10_000)
  }
})

test("the window's services start without watches, and say why", () => {
  const { workspace } = sandbox()
  const log = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => log.mockRestore())
  useUpWatches()
  watchState(currentHome(), vi.fn())
  expect(watched(workspace, vi.fn())).toBe(workspace)
  expect(log).toHaveBeenCalledWith(expect.stringContaining('No more watches.'))
})
