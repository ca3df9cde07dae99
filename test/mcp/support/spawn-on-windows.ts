// Prints what `startChild` would hand to Windows for the command in its arguments.
import { createRequire } from 'node:module'

const [command, ...args] = process.argv.slice(2)
Object.defineProperty(process, 'platform', { value: 'win32' })
const processes = createRequire(import.meta.url)('node:child_process')
const { spawn } = processes
processes.spawn = (...call) => {
  const isReaper = call[0] === process.execPath
  if (isReaper) return spawn('cat')
  process.stdout.write(JSON.stringify(call))
  process.exit()
}
const { startChild } = await import('../../../src/main/processes/child')
await startChild({ command, args, env: {}, cwd: process.cwd() }, undefined)
