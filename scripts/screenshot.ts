// Makes docs/screenshot.png from the starter plugins, with an agent connected. Run `npm run build` first.
import { join } from 'node:path'
import { onDesktop } from '../bench/support/window-setup'
import { launchApp, resize } from '../e2e/support/launch'
import { PROJECT } from '../test/support/environment'
import { connectGateway } from '../test/support/gateway'

await onDesktop(async (machine) => {
  const { plugins } = await machine.json('plugins', 'marketplace', 'list', 'starter')
  await machine.json('plugins', 'install', ...plugins.map(({ id }) => id), '--yes')
  const agent = await connectGateway(machine, { agent: 'claude-code' })
  await agent.text('project-notes__list_notes')

  const { app, page } = await launchApp(machine, { args: ['--force-device-scale-factor=2'] })
  await resize({ app, page }, 1180, 680)
  await page.getByRole('button', { name: 'Project Notes' }).click()
  await page.getByText('read-only').first().waitFor()
  await page.getByText('running for claude-code').waitFor()
  await page.getByRole('button', { name: /^Tools \d/ }).waitFor()
  await page.screenshot({ path: join(PROJECT, 'docs/screenshot.png'), animations: 'disabled' })
  await Promise.all([app.close(), agent.close()])
}, '2560x1600')
