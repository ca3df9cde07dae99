import type { Progress, Task } from '../../../shared/views/common'
import { shorten } from '../../base'
import { inert } from './print'
import { errorStyle } from './style'

const REDRAW_MS = 80
const CLEAR_LINE = '\r\u001b[2K'

/** Runs long work with a line of progress on a terminal. Ctrl-C cancels it; a second one ends the process. */
export async function withProgress<T>(work: (task: Task) => Promise<T>): Promise<T> {
  const { stderr } = process
  const controller = new AbortController()
  const cancel = (): void => controller.abort()
  let last = { message: '', at: 0 }
  const draw = ({ message, done, total }: Progress): void => {
    if (message === last.message && Date.now() - last.at < REDRAW_MS) return
    last = { message, at: Date.now() }
    const share = total ? ` ${Math.floor(((done ?? 0) / total) * 100)}%` : ''
    const text = shorten(inert(message).replaceAll('\n', ' '), (stderr.columns || 80) - 6)
    stderr.write(CLEAR_LINE + errorStyle.dim(text + share))
  }

  process.once('SIGINT', cancel).once('SIGTERM', cancel)
  try {
    return await work({ signal: controller.signal, onProgress: stderr.isTTY ? draw : undefined })
  } finally {
    process.off('SIGINT', cancel).off('SIGTERM', cancel)
    if (last.at) stderr.write(CLEAR_LINE)
  }
}
