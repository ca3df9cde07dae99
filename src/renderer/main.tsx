import './ui/theme.css'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { queryFor } from './bridge/use-query'
import { App } from './shell/app'
import { notePaint } from './ui/first-paint'

/** The list is nearly always ready by now, and one paint with it is sooner than one without and one with. */
const LIST_WAIT_MS = 100

async function start(): Promise<void> {
  const root = createRoot(document.getElementById('root')!)
  const listed = queryFor('plugins.list', {}).refresh()
  await Promise.race([listed, new Promise((resolve) => setTimeout(resolve, LIST_WAIT_MS))])
  flushSync(() => root.render(<App />))
  await listed
  notePaint()
}

void start()
