import { setTimeout as sleep } from 'node:timers/promises'
import { launchApp } from '../../e2e/support/launch'
import { compared, inTurns, measured } from '../support/measure'
import { keystrokeTimes, paintTimes, twoFrames } from '../support/paint'
import { fillMachine, generatedPlugin, onDesktop } from '../support/window-setup'
import { startTimers } from '../support/window-start'

const SEARCHES = ['security', 'python docs', 'cloud-12', 'mobile billing', 'e']
const IDLE_MS = 10_000

export default function measureWindow() {
  return onDesktop(async (machine) => {
    await fillMachine(machine, { plugins: 500, entries: 3000 })
    const [ours, theirs] = await inTurns(11, ...startTimers(machine))
    const start = compared('usable, 500 plugins', ours, { against: 'an empty window', theirs, atMost: 1.5 })
    return [start, ...(await measureUse(machine))]
  })
}

async function measureUse(machine) {
  const { app, page } = await launchApp(machine)
  try {
    await page.getByRole('tab', { name: 'Capabilities' }).waitFor()
    await page.getByRole('searchbox').focus()
    const pluginKeys = await keystrokeTimes(page, SEARCHES)
    const toggles = await paintTimes(page, 'click', () => flipSwitches(page))
    const blocked = await longestBlock(app, () => installLargePlugin(machine, page))
    await page.getByRole('button', { name: 'Discover' }).click()
    await page.getByRole('list', { name: 'Catalogue' }).getByText('1 subagent').first().waitFor()
    await page.getByRole('searchbox').focus()
    const catalogueKeys = await keystrokeTimes(page, SEARCHES)
    return [
      twoFrames('keystroke to paint, 500 plugins', pluginKeys),
      twoFrames('keystroke to paint, 3,000 entries', catalogueKeys),
      twoFrames('toggle to paint', toggles),
      measured('longest block of the main process, installing 2,000 files', blocked, { limit: 50 }),
      measured('CPU of all processes when idle', await idleCpu(app, page), {
        unit: '% of a core',
        limit: 0.5,
      }),
    ]
  } finally {
    await app.close()
  }
}

async function flipSwitches(page) {
  const switches = await page.getByRole('list', { name: 'Installed plugins' }).getByRole('switch').all()
  const boxes = await Promise.all(switches.slice(0, 6).map((toggle) => toggle.boundingBox()))
  for (let turn = 0; turn < 60; turn++) {
    const { x, y } = boxes[turn % boxes.length]
    await page.mouse.click(x + 8, y + 8, { delay: 50 })
    await sleep(200)
  }
}

async function installLargePlugin(machine, page) {
  await page.getByRole('button', { name: 'Install', exact: true }).click()
  await page.getByLabel('Source').fill(machine.folder('large', generatedPlugin(9999, 2000)))
  await page.keyboard.press('Enter')
  await page.getByRole('dialog').getByRole('button', { name: 'Install' }).click()
  await page.getByRole('button', { name: /^Show \d{4} more/ }).waitFor()
}

async function longestBlock(app, work) {
  const delays = await app.evaluateHandle(() => {
    const delays = process.getBuiltinModule('perf_hooks').monitorEventLoopDelay({ resolution: 1 })
    delays.enable()
    return delays
  })
  await work()
  return delays.evaluate((histogram) => histogram.disable() && histogram.max / 1e6)
}

async function idleCpu(app, page) {
  // A text cursor blinks, which is not idle.
  await page.getByRole('searchbox').blur()
  await sleep(IDLE_MS)
  const seconds = () =>
    app.evaluate(({ app }) => app.getAppMetrics().reduce((sum, { cpu }) => sum + cpu.cumulativeCPUUsage, 0))
  const before = await seconds()
  await sleep(IDLE_MS)
  return (((await seconds()) - before) / (IDLE_MS / 1000)) * 100
}
