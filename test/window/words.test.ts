import { expect, test } from 'vitest'
import { windowHint } from '../../src/renderer/ui/window-hint'

test.each([
  ['Did you mean kit.js?', 'Did you mean kit.js?'],
  ['See `plugboard plugins list`.', undefined],
  ['Uninstall that one first, or replace it with --force.', undefined],
  ['If it is stuck, run `plugboard gateway restart`. Or raise `a.b` in it.', 'Or raise `a.b` in it.'],
  ['It comes with kit. Switch it off with `plugboard mcp set a \'{"b": "c. d"}\'`.', 'It comes with kit.'],
])('the window gives the hint %s without what to type', (hint, shown) => {
  expect(windowHint({ code: 'other', hint })).toBe(shown)
})
