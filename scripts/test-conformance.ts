// Fetches the official MCP conformance suite, and runs it with loopback as the only network. Needs a built CLI.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { PROJECT } from '../test/support/environment'
import { withLoopbackOnly } from '../test/support/loopback-only'
import { findElectron } from './electron-runtime.js'
import { installPackage, modulesOf } from './test-programs.js'

const NAME = '@modelcontextprotocol/conformance'
const PINNED = `${NAME}@0.2.0-alpha.12`

installPackage(PINNED)
const program = withLoopbackOnly(
  process.execPath,
  join(PROJECT, 'node_modules/jiti/lib/jiti-cli.mjs'),
  join(PROJECT, 'test/conformance/run.ts'),
  findElectron(),
  join(modulesOf(PINNED), NAME, 'dist/index.js'),
  ...process.argv.slice(2),
)
process.exitCode = spawnSync(...program, { stdio: 'inherit' }).status ?? 1
