// Makes docs/screenshot.png: popular plugins in five agents. It needs `npm run build` and PLUGBOARD_CORPUS.
// None of these plugins has a server, and no agent is started, so nothing of them runs.
import { join } from 'node:path'
import { onDesktop } from '../bench/support/window-setup'
import { launchApp, resize } from '../e2e/support/launch'
import { CORPUS, unpackPopular } from '../test/support/corpus'
import { PROJECT } from '../test/support/environment'
import { catalogue } from '../test/support/plugins'

const PLUGINS = [
  'commit-commands',
  'cursor-team-kit',
  'feature-dev',
  'hookify',
  'ralph-loop',
  'skill-creator',
  'superpowers',
]
const AGENTS = ['claude-code', 'codex', 'gemini', 'copilot', 'opencode']

if (!CORPUS) throw new Error('Set PLUGBOARD_CORPUS to the folder that holds popular.tgz.')

await onDesktop(async (machine) => {
  const entries = PLUGINS.map((name) => ({ name, source: `./${name}` }))
  const marketplace = machine.folder('popular', catalogue('popular', entries))
  for (const name of PLUGINS) unpackPopular(marketplace, name)
  await machine.json('plugins', 'install', ...PLUGINS, '--marketplace', marketplace, '--yes', '--automation')
  for (const agent of AGENTS) await machine.json('agents', 'connect', agent)

  const { app, page } = await launchApp(machine, { args: ['--force-device-scale-factor=2'] })
  await resize({ app, page }, 1180, 720)
  await page.getByRole('button', { name: 'hookify', exact: true }).click()
  await page.getByText('writing-hookify-rules').first().waitFor()
  await page.getByRole('button', { name: /^Agents \d/ }).waitFor()
  await page.getByText('3 subagents: Works').first().waitFor()
  await page.screenshot({ path: join(PROJECT, 'docs/screenshot.png'), animations: 'disabled' })
  await app.close()
}, '2560x1600')
