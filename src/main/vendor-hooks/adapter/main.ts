// The hook adapter. An agent starts it as `hook PLAN MOMENT`, with its payload on stdin. A third argument is
// the number of a part of the start context, or `background` when the adapter starts itself.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { objectOf } from '../../bundles'
import { adapt, adaptInBackground, startContextReply } from './adapt'
import type { Moment, HookPlan } from '../model'

const [planFile, moment, mode] = process.argv.slice(2) as [string, Moment, string?]

async function main(): Promise<object> {
  let input = ''
  await once(
    process.stdin.setEncoding('utf8').on('data', (text: string) => (input += text)),
    'end',
  )
  const raw = objectOf(JSON.parse(input.trim()))
  const plan = JSON.parse(readFileSync(planFile, 'utf8')) as HookPlan

  if (mode === 'background') return adaptInBackground(plan, moment, raw).then(() => ({}))
  if (mode) return startContextReply(plan, raw, Number(mode))
  return adapt(plan, moment, raw, () => startBackground(input))
}

function startBackground(input: string): Promise<void> {
  const { stdin } = spawn(process.execPath, [...process.argv.slice(1), 'background'], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  })
  return new Promise((done) => stdin.end(input, done))
}

// Exiting ends the hooks that still run, and removes their transcripts.
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => process.exit(1))

// The answer is always JSON with exit code 0, since agents disagree on what other codes mean.
void main()
  .catch((error: Error) => ({
    systemMessage: `Plugboard could not run a hook of ${planFile}: ${error.message}`,
  }))
  .then((reply) => process.stdout.write(asciiJson(reply), () => process.exit(0)))

/** PowerShell, through which some agents start hooks, re-encodes everything else. */
const asciiJson = (value: object): string =>
  JSON.stringify(value).replace(/[^ -~]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`)
