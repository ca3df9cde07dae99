import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { counted, KIND_LABELS } from '../src/shared/labels'
import { CORPUS, expectedCounts, unpackCorpus } from '../test/support/corpus'
import { expect, test } from './support/fixtures'
import { addMarketplace, button, confirm, details, section } from './support/steps'

const isOffline = Object.values(networkInterfaces()).every((addresses) =>
  addresses.every(({ internal }) => internal),
)
test.skip(!CORPUS, 'Needs PLUGBOARD_CORPUS.')
test.skip(
  !isOffline,
  'An install asks servers for their tools, so this runs only through `npm run test:window`.',
)

for (const [folder, name] of [
  ['claude-official', 'hookify'],
  ['wshobson', 'python-development'],
  ['cursor', 'cursor-team-kit'],
  ['openai', 'build-ios-apps'],
]) {
  test(`${name} of ${folder} installs by clicking, and shows all its components`, async ({
    machine,
    launch,
  }) => {
    const { skill = 0, command = 0, agent = 0, mcp = 0 } = expectedCounts()[folder].plugins[name]
    const source = join(unpackCorpus(machine.folder('corpus'), folder), folder)
    const { page } = await launch()

    await addMarketplace(page, source, source)
    await page.getByRole('searchbox').fill(name)
    await expect(section(page, 'About')).toContainText(`${name}@`)
    await button(page, 'Install').click()
    await confirm(page)
    await button(page, 'Show').click()

    const skills = section(page, 'Skills and commands')
    await skills.waitFor()
    for (const more of await skills.getByRole('button', { name: /^Show \d+ more/ }).all()) await more.click()
    for (const [kind, count] of Object.entries({ skill, command, mcp })) {
      await expect(
        details(page).getByRole('switch', { name: new RegExp(`^${KIND_LABELS[kind]} `) }),
      ).toHaveCount(count)
    }
    await expect(skills.getByText('Works', { exact: true })).toHaveCount(skill + command)
    await expect(details(page).getByText(/^\d+ subagents?$/)).toHaveText(
      agent ? [counted(agent, 'subagent')] : [],
    )
  })
}
