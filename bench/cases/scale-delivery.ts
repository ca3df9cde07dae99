// One change among many plugins that are all handed over, beside listing them.
import { onFreshMachine } from '../support/machines'
import { compared, inTurns, timed } from '../support/measure'

const SIZES = [5, 100, 5000]

const pluginFiles = (name) => [
  [`${name}/.claude-plugin/plugin.json`, { name }],
  ...['plan', 'ship'].map((verb) => [
    `${name}/skills/${verb}/SKILL.md`,
    `---\ndescription: Use it to ${verb}.\n---\n${'Do the step. '.repeat(200)}`,
  ]),
]

export default async function measure() {
  const rows = []
  for (const size of SIZES) rows.push(...(await onFreshMachine((machine) => atSize(machine, size))))
  return rows
}

async function atSize(machine, size) {
  const names = Array.from({ length: size }, (_, index) => `kit-${index}`)
  const shop = machine.folder('shop', {
    '.claude-plugin/marketplace.json': {
      name: 'shop',
      plugins: names.map((name) => ({ name, source: `./${name}` })),
    },
    ...Object.fromEntries(names.flatMap(pluginFiles)),
  })
  const run = async (...args) => {
    const { status, stderr } = await machine.run(...args)
    if (status !== 0) throw new Error(stderr)
  }
  await run('plugins', 'install', ...names, '--marketplace', shop)
  await run('agents', 'connect', 'claude-code')

  let edition = 0
  const update = () => {
    machine.folder('shop', { 'kit-2/notes.md': `Edition ${++edition}` })
    return timed(() => run('plugins', 'update', 'kit-2'))
  }
  const command = (line) => () => timed(() => run(...line.split(' ')))
  const [list, off, on, updated] = await inTurns(
    7,
    ...['plugins list', 'plugins disable kit-2', 'plugins enable kit-2'].map(command),
    update,
  )
  const beside = { against: 'plugins list', theirs: list, atMost: size === 5000 ? 1.5 : 0 }
  return [
    compared(`toggle one of ${size}`, Math.max(off, on), beside),
    compared(`update one of ${size}`, updated, beside),
  ]
}
