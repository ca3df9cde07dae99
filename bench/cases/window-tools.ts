import { setTimeout as sleep } from 'node:timers/promises'
import { goTo } from '../../e2e/support/fixtures'
import { launchApp } from '../../e2e/support/launch'
import { configure, stub } from '../../test/gateway/servers'
import { measured, median, timed } from '../support/measure'
import { keystrokeTimes, paintTimes, twoFrames } from '../support/paint'
import { onDesktop } from '../support/window-setup'

const SEARCHES = ['server42', 'items 77', 'list server1', 'e']

/** 50 servers with 100 tools each. */
export default function measureToolsScreen() {
  const tools = Array.from({ length: 100 }, (_, index) => `list_items_${index}`)
  const like = {
    description: 'Lists the items that match a query. '.repeat(8),
    inputSchema: { type: 'object', properties: { query: { type: 'string' }, limit: { type: 'number' } } },
  }
  return onDesktop(async (machine) => {
    configure(
      machine,
      Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`server${n}`, stub({ tools, like })])),
    )
    await machine.json('mcp', 'probe')
    return measureUse(machine)
  })
}

async function measureUse(machine) {
  const { app, page } = await launchApp(machine)
  try {
    await goTo(page, 'Tools')
    await page.getByText('All 5000').waitFor()
    const toggles = await paintTimes(page, 'click', () => flipSwitches(page))
    await page.getByRole('searchbox').focus()
    const keys = await keystrokeTimes(page, SEARCHES)
    const forms = await timesToForm(page)
    await page.keyboard.press('ControlOrMeta+k')
    const paletteKeys = await keystrokeTimes(page, SEARCHES)
    return [
      twoFrames('keystroke to paint, 5,000 tools', keys),
      twoFrames('toggle to paint, 5,000 tools', toggles),
      twoFrames('keystroke to paint in the palette, 5,000 tools', paletteKeys),
      measured("search to a tool's form, 5,000 tools", median(forms)),
    ]
  } finally {
    await app.close()
  }
}

async function flipSwitches(page) {
  const { x, y } = await page.getByRole('switch', { name: 'server0__list_items_0' }).boundingBox()
  for (let turn = 0; turn < 40; turn++) {
    await page.mouse.click(x + 8, y + 8, { delay: 50 })
    await sleep(300)
  }
}

async function timesToForm(page) {
  const times = []
  for (let server = 10; server < 19; server++) {
    const name = `server${server}__list_items_99`
    const isShown = (name) => document.querySelector('.split-detail:has(form)')?.textContent.includes(name)
    times.push(
      await timed(() =>
        page
          .getByRole('searchbox')
          .fill(name)
          .then(() => page.waitForFunction(isShown, name)),
      ),
    )
  }
  return times
}
