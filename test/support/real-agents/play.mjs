// Runs inside the network namespace: reads a job on stdin, plays it, and prints what happened.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, readlinkSync } from 'node:fs'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { agentProgram } from '../../../scripts/test-programs.js'
import { DRIVERS } from './drivers.mjs'
import { startModel } from './model.mjs'

const GIVE_UP_MS = 150_000

const job = { steps: [], flags: [], ...(await json(process.stdin)) }
const driver = DRIVERS[job.agent]
const model = await startModel(job.steps, (step, request) => driver.callFor(step, request, job.cwd))
const { args, env } = driver.start(job, model.url)

// Agents treat the temporary folder specially, and a throwaway HOME lies in the system's.
mkdirSync(job.scratch, { recursive: true })
model.startClock()
const agent = spawn(agentProgram(job.agent), [...args, ...job.flags], {
  cwd: job.cwd,
  env: { ...process.env, TMPDIR: job.scratch, PWD: job.cwd, ...env, ...job.env },
  stdio: ['ignore', 'pipe', 'pipe'],
  detached: true,
})

function endAgent() {
  try {
    process.kill(-agent.pid, 'SIGKILL')
  } catch {
    // Nothing of it is left.
  }
}

function othersInNetwork() {
  const networkOf = (pid) => {
    try {
      return readlinkSync(`/proc/${pid}/ns/net`)
    } catch {
      return undefined
    }
  }
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && Number(name) !== process.pid)
  return pids.filter((pid) => networkOf(pid) === networkOf('self'))
}

let output = ''
for (const stream of [agent.stdout, agent.stderr]) {
  stream.setEncoding('utf8').on('data', (text) => {
    output += text
    if (!job.waitsForExit && driver.turnEnd?.test(output)) endAgent()
  })
}
setTimeout(() => {
  endAgent()
  console.error(`${job.agent} did not finish. It printed:\n${output}`)
  process.exit(1)
}, GIVE_UP_MS)

await Promise.race([once(agent, 'exit'), ...(job.served ? [driver.converse(job, model)] : [])])
endAgent()
// A gateway in a group of its own outlives the agent by a moment, and still writes to the HOME.
for (let tries = 0; tries < 500 && othersInNetwork().length > 0; tries++) await sleep(20)
process.stdout.write(JSON.stringify({ ...model.received, output }), () => process.exit())
