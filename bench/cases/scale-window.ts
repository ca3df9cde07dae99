// The calls that the window makes, from the page and back. Left out: those that open a dialog, a browser or a port.
import { launchApp } from '../../e2e/support/launch'
import { atEachSize } from '../scale/machines'
import { median } from '../support/measure'
import { ensureDisplay } from '../support/window-setup'

const ROUNDS = 3
const id = 'kit-0@shop'
const server = `${id}/kit-0`
const tool = 'kit-0__list_notes'
const entry = { marketplace: 'shop', name: 'spare' }
const agent = { id: 'claude-desktop', skills: false, replace: false }

const WITHOUT_INPUT =
  `agents.list agents.findImports agents.refresh projects.list install.removed install.knownUpdates
  diagnostics.activity diagnostics.logs discover.wellKnown gateway.status gateway.restart
  gateway.servesBundleTools install.checkUpdates settings.storage settings.config settings.policy
  settings.contestedExtensions settings.hookPacks`.split(/\s+/)

const ABOUT_A_PROJECT = `plugins.list plugins.reach diagnostics.problems diagnostics.report tools.count
  tools.skills tools.servers`.split(/\s+/)

/** Each round leaves the machine as it was. An input that is a function takes the answer before it. */
const callsOn = ({ workspace }) => [
  ...WITHOUT_INPUT.map((name) => [name]),
  ...ABOUT_A_PROJECT.map((name) => [name, {}]),
  ['plugins.view', { id }],
  ['files.list', ({ root }) => ({ root })],
  ['plugins.setEnabled', { id, enabled: false }],
  ['plugins.setEnabled', { id, enabled: true }],
  ['projects.previewSwitch', { id, enabled: false, project: workspace }],
  ['projects.switch', { id, enabled: false, project: workspace }],
  ['projects.switch', { id, project: workspace }],
  ['install.automation', { id }],
  ['discover.marketplaces', { facts: true }],
  ['discover.preview', entry],
  ['discover.refresh', { name: 'shop' }],
  ['install.review', { subject: { install: { sources: ['spare@shop'] } } }],
  ['install.commit', ({ ticket }) => ({ ticket, installDeps: false })],
  ['install.remove', { id: 'spare@shop', purge: true }],
  ['install.versions', { id }],
  ['install.setPinned', { id, pinned: false }],
  ['options.view', { id }],
  ['servers.ofPlugin', { id }],
  ['servers.probe', { ids: [server] }],
  ['servers.logs', { ids: [server] }],
  ['tools.list', {}],
  ['tools.describe', { name: tool }],
  ['tools.setEnabled', { name: tool, enabled: false }],
  ['tools.setEnabled', { name: tool, enabled: true }],
  ['tools.costs', { agents: [] }],
  ['tools.call', { tool, args: {} }],
  ['settings.effective', {}],
  ['settings.reviewTrust', { workspace }],
  ['agents.previewConnect', agent],
  ['agents.connect', agent],
  ['agents.disconnect', { id: agent.id }],
  ['agents.snippet', {}],
  ['agents.exportTeam', { file: `${workspace}/team.json` }],
  ['agents.checkTeam', { file: `${workspace}/team.json`, prune: false }],
]

export default async function measure() {
  const closeDisplay = await ensureDisplay()
  try {
    return await atEachSize(timeCalls)
  } finally {
    closeDisplay()
  }
}

async function timeCalls(machine) {
  const { app, page } = await launchApp(machine)
  try {
    await page.getByRole('tab', { name: 'Capabilities' }).waitFor()
    const samples = new Map()
    let answer
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, input] of callsOn(machine)) {
        const outcome = await page.evaluate(timeCall, [
          name,
          typeof input === 'function' ? input(answer) : input,
        ])
        if (outcome.error) throw new Error(`${name}: ${outcome.error.message}`)
        answer = outcome
        samples.set(name, [...(samples.get(name) ?? []), outcome.elapsed])
      }
    }
    return new Map([...samples].map(([name, times]) => [name, median(times)]).sort())
  } finally {
    await app.close()
  }
}

async function timeCall([name, input]) {
  const start = performance.now()
  const { json = 'null', error } = await window.plugboard.call(crypto.randomUUID(), name, input)
  const value = JSON.parse(json)
  return { elapsed: performance.now() - start, error, root: value?.root, ticket: value?.ticket }
}
