import { chmodSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { writeFileAtomically } from '../../src/main/base/write-file'
import { install, pluginFiles } from '../support/plugins'
import { sandbox } from '../support/sandbox'

vi.mock('node:fs', async (original) => {
  const fs = await original()
  return { ...fs, renameSync: vi.fn(fs.renameSync) }
})

test('a team file syncs where execute bits are lost, while gaining one is still an update', async () => {
  const [machine, colleague] = [sandbox(), sandbox()]
  const source = machine.folder('kit', pluginFiles('kit', { files: { 'run.sh': '' } }))
  const file = join(machine.dir, 'team.json')
  await install(machine, source)
  chmodSync(join(source, 'run.sh'), 0o755)
  expect((await machine.json('plugins', 'update', 'kit')).updated).toEqual(['kit'])
  await machine.json('export', file)

  chmodSync(join(source, 'run.sh'), 0o644)
  expect(await colleague.json('sync', file)).toMatchObject({ inSync: true })
})

test.each([
  ['win32', 'new'],
  ['linux', 'old'],
])('a rename over a file that is briefly in use is tried again on Windows alone: %s', (platform, content) => {
  const file = join(sandbox().dir, 'file')
  writeFileSync(file, 'old')
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform)
  onTestFinished(() => spy.mockRestore())
  vi.mocked(renameSync).mockImplementationOnce(() => {
    throw Object.assign(new Error('In use'), { code: 'EPERM' })
  })
  const write = expect(() => writeFileAtomically(file, 'new'))
  if (content === 'old') write.toThrow('In use')
  else write.not.toThrow()
  expect(readFileSync(file, 'utf8')).toBe(content)
})
