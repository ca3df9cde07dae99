import { join } from 'node:path'
import { app, screen, type BrowserWindow, type Rectangle } from 'electron'
import * as z from 'zod/mini'
import { describeError } from '../../base'
import { storedFile } from '../../store'

type Bounds = Partial<Rectangle> & { maximized?: boolean }

const boundsFile = storedFile({
  path: () => join(app.getPath('userData'), 'bounds.json'),
  version: 1,
  cache: true,
  schema: z.object({
    x: z.number(),
    y: z.number(),
    width: z.number(),
    height: z.number(),
    maximized: z.boolean(),
  }),
})

export function savedBounds(): Bounds {
  const saved = boundsFile().readIfWhole()
  if (!saved) return { width: 1280, height: 800 }
  const { x, y, ...size } = saved
  // The display that it was on may be unplugged by now.
  const isVisible = screen
    .getAllDisplays()
    .some(
      ({ bounds }) =>
        x >= bounds.x && x < bounds.x + bounds.width && y >= bounds.y && y < bounds.y + bounds.height,
    )
  return isVisible ? saved : size
}

export function rememberBounds(window: BrowserWindow): void {
  window.on('close', () => {
    try {
      boundsFile().write({ ...window.getNormalBounds(), maximized: window.isMaximized() })
    } catch (error) {
      console.error(`The window's size was not saved. ${describeError(error).message}`)
    }
  })
}
