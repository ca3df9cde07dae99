import { expect, test } from 'vitest'
import { sandbox } from '../support/sandbox'
import { stateOf } from './store-state'
import { pluginFiles } from '../support/plugins'
import { installNow } from './support'

const numbers = (count) => [...Array(count).keys()]

test('16 processes that install, toggle and remove at once lose no change', async () => {
  const machine = sandbox()
  const folder = (name) => machine.folder(name, pluginFiles(name))
  const shared = folder('shared')
  for (const number of numbers(16)) await installNow(machine, folder(`old-${number}`))

  await Promise.all(
    numbers(16).map(async (number) => {
      const steps = [
        ['install', folder(`new-${number}`), shared],
        [number % 4 ? 'disable' : 'uninstall', `old-${number}`],
      ]
      for (const step of number % 2 ? steps : steps.reverse()) await machine.json('plugins', ...step)
    }),
  )

  const expected = numbers(16).flatMap((number) => [
    [`new-${number}`, true],
    ...(number % 4 ? [[`old-${number}`, false]] : []),
  ])
  const actual = stateOf(machine.home).map(({ id, enabled }) => [id, enabled])
  expect(actual.sort()).toEqual([...expected, ['shared', true]].sort())
  expect((await machine.json('doctor')).findings).toEqual([])
}, 180_000)

test('of two namesakes that race, one is installed and the other refused', async () => {
  const machine = sandbox()
  const results = await Promise.allSettled(
    ['a', 'b'].map((text) => installNow(machine, machine.folder(text, pluginFiles('kit', { text })))),
  )
  expect(results.map(({ value, reason }) => value?.id ?? reason.code).sort()).toEqual(['kit', 'namesake'])
})
