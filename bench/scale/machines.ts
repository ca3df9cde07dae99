import { join } from 'node:path'
import { PROJECT } from '../../test/support/environment'
import { createMachine } from '../../test/support/machine'

const SIZES = [5, 100, 5000]
const NOTES_SERVER = join(PROJECT, 'resources/starter/project-notes/server/main.mjs')

const page = (name) =>
  `---\nname: ${name}\ndescription: Use this to ${name} a project, step by step.\n---\n${'Do the step. '.repeat(200)}`

/** Five skills, two commands and an agent each. One in ten has a local server, and one in five a remote one. */
function plugin(name, index) {
  const mcpServers = {
    ...(index % 10 === 0 && { [name]: { command: 'node', args: [NOTES_SERVER] } }),
    ...(index % 5 === 1 && { [name]: { type: 'http', url: `http://127.0.0.1:9/${name}` } }),
  }
  const skills = ['plan', 'build', 'test', 'review', 'ship'].map((verb) => `${verb}-${index}`)
  return [
    ['.claude-plugin/plugin.json', { name, description: `The ${name} plugin`, mcpServers }],
    ...skills.map((skill) => [`skills/${skill}/SKILL.md`, page(skill)]),
    ...['commands/start', 'commands/finish', 'agents/helper'].map((path) => [
      `${path}.md`,
      page(path.split('/')[1]),
    ]),
  ].map(([path, content]) => [`${name}/${path}`, content])
}

/**
 * A table with a row for each job that `timeJobs(machine)` times, and a column for each number of plugins.
 * All of them are handed to Claude Code.
 */
export async function atEachSize(timeJobs) {
  const columns = []
  for (const size of SIZES) {
    const machine = createMachine({ PLUGBOARD_SECRETS: 'file' })
    try {
      const names = Array.from({ length: size }, (_, index) => `kit-${index}`)
      const plugins = [...names, 'spare'].map((name) => ({ name, source: `./${name}` }))
      const shop = machine.folder('shop', {
        '.claude-plugin/marketplace.json': { name: 'shop', plugins },
        ...Object.fromEntries(plugins.flatMap(({ name }, index) => plugin(name, index))),
      })
      await machine.json('plugins', 'marketplace', 'add', shop)
      await machine.json('plugins', 'install', ...names, '--marketplace', 'shop', '--yes')
      await machine.json('mcp', 'probe', ...names.filter((_, index) => index % 10 === 0))
      await machine.json('agents', 'connect', 'claude-code')
      columns.push(await timeJobs(machine))
    } finally {
      machine.remove()
    }
  }
  const rows = [...columns[0].keys()].map((job) => [
    job,
    ...columns.map((times) => times.get(job).toFixed(1)),
  ])
  return [['ms, with plugins:', ...SIZES.map(String)], ...rows]
}
