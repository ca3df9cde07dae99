// Both of the app's threads start here, so that their compiled code is kept.
import { isMainThread } from 'node:worker_threads'
import { runWithCodeCache } from '../base'

runWithCodeCache(import.meta.dirname, isMainThread ? './app.cjs' : './worker.cjs')
