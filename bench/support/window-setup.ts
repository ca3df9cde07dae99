import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { hasDisplay } from '../../scripts/electron-runtime.js'
import { stub } from '../../test/gateway/servers'
import { createMachine } from '../../test/support/machine'
import { below, catalogue, pluginFiles, skill } from '../../test/support/plugins'

const WORDS = 'review deploy python database design testing security docs cloud mobile search billing'.split(
  ' ',
)
const word = (index) => WORDS[index % WORDS.length]
const nameOf = (index) => `${word(index)}-${word(Math.floor(index / 7))}-${index}`
const describe = (index) => Array.from({ length: 30 }, (_, step) => word(index + step * step)).join(' ')

/** One in ten has a local server, one in ten a remote one, and one in five a logo. */
export function generatedPlugin(index, skills = 3) {
  const main = [stub(), { type: 'http', url: `http://127.0.0.1:9/${index}` }][index % 10]
  const files = {
    'README.md': `# ${nameOf(index)}\n\n${describe(index)}`,
    'agents/helper.md': describe(index),
    ...Object.fromEntries(
      Array.from({ length: skills }, (_, n) => [`commands/step-${n}.md`, skill(describe(n))]),
    ),
    ...(main && { '.mcp.json': { mcpServers: { [`server-${index}`]: main } } }),
    ...(index % 5 === 0 && { 'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg"><circle r="90"/></svg>' }),
  }
  const manifest = { description: describe(index), ...(index % 5 === 0 && { logo: 'logo.svg' }) }
  return pluginFiles(nameOf(index), { manifest, files })
}

/** Adds a marketplace of `entries`, and installs the first `plugins` of them, which are its local ones. */
export async function fillMachine(machine, { plugins, entries }) {
  const listed = Array.from({ length: entries }, (_, index) => ({
    name: nameOf(index),
    description: describe(index),
    category: word(index),
    source: index < plugins ? `./${index}` : { source: 'url', url: `http://127.0.0.1:9/${index}.git` },
  }))
  const local = listed.slice(0, plugins)
  const files = Object.assign({}, ...local.map((_, index) => below(index, generatedPlugin(index))))
  await machine.json(
    'plugins',
    'marketplace',
    'add',
    machine.folder('shop', { ...catalogue('shop', listed), ...files }),
  )
  await machine.json('plugins', 'install', ...local.map(({ name }) => name), '--marketplace', 'shop', '--yes')
}

/** Starts a virtual display where there is no real one. Returns what ends it. */
export async function ensureDisplay(screen = '1440x900') {
  if (hasDisplay) return () => {}
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', `${screen}x24`], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  process.env.DISPLAY = `:${String(await once(server.stdout, 'data')).trim()}`
  return () => server.kill()
}

/** Runs `work` with a display and a throwaway machine, which are gone afterwards. */
export async function onDesktop(work, screen = undefined) {
  const closeDisplay = await ensureDisplay(screen)
  const machine = createMachine()
  try {
    return await work(machine)
  } finally {
    machine.remove()
    closeDisplay()
  }
}
