// Runs under Wine, where Node cannot write to a Unix pipe. It starts the program that a job file names, and
// writes what happened into that file.
import { spawn } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'

const file = process.argv[2]
const { command, args, cwd, env, input = '', killOn, shell } = JSON.parse(readFileSync(file, 'utf8'))
const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, shell })
const output = { stdout: '', stderr: '' }

for (const name of Object.keys(output)) {
  child[name].setEncoding('utf8').on('data', (text) => {
    output[name] += text
    if (killOn && output.stdout.includes(killOn)) child.kill('SIGKILL')
  })
}
child.stdin.on('error', () => {})
if (killOn) child.stdin.write(input)
else child.stdin.end(input)
child.on('error', ({ message }) => (output.stderr += message))
child.on('close', (status) => {
  writeFileSync(file, JSON.stringify({ status, ...output }))
  process.exit()
})
