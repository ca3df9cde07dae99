// The process in which one hook pack's handler runs. No other process loads a bundle's code.
import { createInterface } from 'node:readline'
import { createJiti } from 'jiti'
import { REPLY_MARK, type HookEvent, type HookReply } from './protocol'

const [file, exportName, cacheFolder] = process.argv.slice(2) as [string, string, string]
const jiti = createJiti(file, { fsCache: cacheFolder })

const writeOut = process.stdout.write.bind(process.stdout)
process.stdout.write = process.stderr.write.bind(process.stderr)

async function handle({ name, sessionKey, context, at }: HookEvent): Promise<HookReply> {
  const [type, ...action] = name.split(':')
  const messages: unknown[] = []
  let error: string | undefined
  try {
    const handler = (await jiti.import<Record<string, unknown>>(file))[exportName]
    if (typeof handler !== 'function')
      throw new Error(`The handler's "${exportName}" export is not a function.`)
    const event = { type, action: action.join(':'), sessionKey, context, timestamp: new Date(at), messages }
    await (handler as (event: unknown) => unknown)(event)
  } catch (thrown) {
    console.error(thrown)
    error = thrown instanceof Error ? thrown.message : String(thrown)
  }
  return { messages: messages.map(String), error }
}

createInterface({ input: process.stdin })
  .on('line', (line) => {
    void handle(JSON.parse(line) as HookEvent).then((reply) =>
      writeOut(`\n${REPLY_MARK}${JSON.stringify(reply)}\n`),
    )
  })
  // A timer that the handler left must not keep the process alive.
  .on('close', () => process.exit())
