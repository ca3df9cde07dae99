// The services' thread. It has no access to Electron.
import { parentPort } from 'node:worker_threads'
import type { Outcome, SendEvent } from '../../shared/contract/bridge'
import type { Refreshed } from '../../shared/views/agents'
import { attempt, describeError } from '../base'
import { followingChanges, keepFollowing } from '../services'
import { currentHome, renewStore } from '../store'
import { runCleanups, type Context } from './handlers/context'
import { handlerFor } from './handlers/registry'
import { watchState } from './watch'
import type { FromWorker, ToWorker } from './worker-messages'

const AFTER_START_MS = 1000

// Electron would otherwise show a plugin's .asar file as a folder.
process.noAsar = true

const home = currentHome()
const running = new Map<string, { controller: AbortController; done: Promise<void> }>()

const post = (message: FromWorker): void => parentPort?.postMessage(message)
const send: SendEvent = (...event) => post({ type: 'event', event })

parentPort?.on('message', (message: ToWorker) => {
  if (message.type === 'call') start(message)
  else if (message.type === 'cancel') running.get(message.callId)?.controller.abort()
  else void stop()
})

watchState(home, send)
setTimeout(() => void keepFollowing(home, tell), AFTER_START_MS)
// Whatever keeps the store from being read is reported by the calls that need it.
void attempt(() => renewStore(home))
setTimeout(
  () => void import('../agents/launcher').then(({ refreshLauncher }) => refreshLauncher(home)),
  AFTER_START_MS,
)

function start({ callId, name, input }: ToWorker & { type: 'call' }): void {
  const controller = new AbortController()
  const context: Context = {
    home,
    send,
    openUrl: (url) => post({ type: 'open', url }),
    task: { signal: controller.signal, onProgress: (progress) => send('progress', { callId, progress }) },
  }
  const done = handlerFor(name)
    .then((handle) => followingChanges(home, () => handle(input, context), tell))
    .then(
      (value): Outcome => ({ json: JSON.stringify(value) }),
      (error): Outcome => ({ error: describeError(error) }),
    )
    .then((outcome) => {
      running.delete(callId)
      post({ type: 'outcome', callId, outcome })
    })
  running.set(callId, { controller, done })
}

function tell(news: Refreshed): void {
  if (news.setAside.length + news.diagnostics.length > 0) send('refreshed', news)
}

async function stop(): Promise<void> {
  for (const { controller } of running.values()) controller.abort()
  await Promise.allSettled([...running.values()].map(({ done }) => done))
  await runCleanups()
  process.exit()
}
