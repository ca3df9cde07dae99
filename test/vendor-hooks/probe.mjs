// A hook that logs what it sees in the project, and answers as the rules in `answers.json` beside it say.
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const text = readFileSync(0, 'utf8')
const input = JSON.parse(text)
const { log, rules } = JSON.parse(readFileSync(join(import.meta.dirname, 'answers.json'), 'utf8'))
const path = input.transcript_path ?? input.transcriptPath
let transcript
try {
  transcript = readFileSync(path, 'utf8')
} catch {
  // An agent may name its transcript before it has written it.
}
appendFileSync(log, `${JSON.stringify({ input, transcript, cwd: process.cwd(), env: process.env })}\n`)

const subject = `${process.argv[2]} ${text}`
const {
  print = '',
  stderr = '',
  exit = 0,
  hang,
} = rules.find(({ when }) => new RegExp(when).test(subject)) ?? {}
process.stdout.write(typeof print === 'string' ? print : JSON.stringify(print))
process.stderr.write(stderr)
process.exitCode = exit
if (hang) setInterval(() => {}, 1000)
