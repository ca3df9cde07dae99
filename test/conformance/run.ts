// Runs the official conformance suite against the gateway and against Plugboard as a client, or only the
// scenarios that are named. It fails where the checks that fail are not exactly the expected ones.
import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { createMachine } from '../support/machine'
import { PROJECT } from '../support/environment'
import { EXPECTED_FAILURES, NOT_RUN } from './expected-failures'
import { startGateway } from './gateway'

const [electron, suite, ...only] = process.argv.slice(2)
const LATEST_LEGACY = '2025-11-25'
const MODERN = '2026-07-28'
const CLIENT = join(PROJECT, 'out/conformance/client.mjs')

const machine = createMachine()
const tally = { passed: 0, expected: 0, unexpected: 0 }

/** The suite needs a newer Node than the project does, and Electron has one. */
const runSuite = (...args) =>
  new Promise<{ status; stdout }>((resolve) => {
    const env = { ...machine.env, ELECTRON_RUN_AS_NODE: '1' }
    const program = ['--require', join(import.meta.dirname, 'as-node.cjs'), suite, ...args]
    const child = execFile(electron, program, { env, cwd: machine.dir }, (_, stdout) =>
      resolve({ status: child.exitCode, stdout }),
    )
  })

/** Each scenario in each era that it applies to. */
async function scenariosOf(side) {
  const { stdout } = await runSuite('list', `--${side}`)
  const listed = [...stdout.matchAll(/- (\S+) \[(.*)\]/g)]
  if (listed.length === 0) throw new Error(`The suite lists no ${side} scenario.`)
  return listed.flatMap(([, scenario, tags]) => {
    if (NOT_RUN.some((pattern) => pattern.test(scenario))) return []
    if (only.length > 0 && !only.includes(scenario)) return []
    // Given a revision, the suite skips a scenario of an extension or an older one, and calls that a success.
    const revisions = [LATEST_LEGACY, MODERN].filter((revision) => tags.includes(revision))
    return (revisions.length > 0 ? revisions : [undefined]).map((revision) => ({ scenario, revision }))
  })
}

async function check(side, { scenario, revision }, ...target) {
  const name = [side, scenario, revision].filter(Boolean).join(' ')
  const results = machine.folder(name.replace(/\W/g, '-'))
  const options = ['--scenario', scenario, '-o', results, ...(revision ? ['--spec-version', revision] : [])]
  const { status } = await runSuite(side, ...target, ...options)
  const checks = readdirSync(results, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('checks.json'))
    .flatMap((file) => JSON.parse(readFileSync(join(results, file), 'utf8')))
  const flawed = checks.filter(({ status }) => status === 'FAILURE' || status === 'WARNING')
  const failures = [...new Set(flawed.map(({ id }) => id))].sort()
  if (failures.length === 0 && (status !== 0 || !checks.some(({ status }) => status === 'SUCCESS')))
    failures.push('no-success')

  const expected = EXPECTED_FAILURES[name] ?? []
  if (String(failures) === String(expected)) return void tally[failures.length > 0 ? 'expected' : 'passed']++
  tally.unexpected++
  console.error(`${name}: failed ${JSON.stringify(failures)}, expected ${JSON.stringify(expected)}`)
  for (const { id, errorMessage, description } of flawed)
    console.error(`  ${id}: ${errorMessage ?? description}`)
}

async function checkGateway() {
  const gateway = await startGateway()
  try {
    for (const scenario of await scenariosOf('server'))
      await check('server', scenario, '--url', await gateway.urlForNextAgent(scenario.scenario))
  } finally {
    await gateway.close()
  }
}

async function checkClient() {
  // It is started once for each scenario.
  await build({
    input: join(import.meta.dirname, 'client.ts'),
    platform: 'node',
    external: ['@napi-rs/keyring', 'fs-native-extensions', 'jiti'],
    resolve: { mainFields: ['module', 'main'] },
    output: { file: CLIENT, codeSplitting: false },
  })
  for (const scenario of await scenariosOf('client'))
    await check('client', scenario, '--command', `node '${CLIENT}'`)
}

await Promise.all([checkGateway(), checkClient()]).finally(machine.remove)
console.log(
  `Conformance: ${tally.passed} runs pass, ${tally.expected} fail as expected, ${tally.unexpected} differ.`,
)
process.exitCode = tally.unexpected > 0 || tally.passed + tally.expected === 0 ? 1 : 0
