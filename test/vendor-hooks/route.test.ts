import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fillShellCommand } from '../../src/main/vendor-hooks/command-line'
import { renderHooks } from '../../src/main/vendor-hooks/render'
import { describeRoute, routeHooks } from '../../src/main/vendor-hooks/route'

const hook = (event, more = {}) => ({
  event,
  type: 'command',
  command: 'x',
  written: { command: 'x' },
  ...more,
})
const set = (dialect, hooks, more = {}) => ({ name: dialect, dialect, hooks, ...more })

const places = { name: 'kit', root: '/kit', dataDir: '/data', optionValues: {} }
const render = (host, hookSets, more = {}) =>
  renderHooks(host, {
    ...places,
    hookSets,
    adapterCommand: { command: '/adapter', args: [] },
    renameMcpTool: () => undefined,
    ...more,
  })
const hooksIn = (files) => JSON.parse(files['hooks/hooks.json']).hooks

test('an agent gets the set that the author wrote for it, and no other', () => {
  const sets = [set('claude', [hook('Stop')]), set('cursor', [hook('sessionStart')], { alternative: true })]
  const routes = (host) =>
    routeHooks(host, sets).map(({ hooks }) => hooks.map((one) => [one.hook.event, one.route]))
  expect(routes('claude')).toEqual([[['Stop', 'direct']]])
  expect(routes('cursor')).toEqual([[['sessionStart', 'direct']]])
  expect(routes('gemini')).toEqual([[['Stop', 'translated']]])
  expect(Object.keys(hooksIn(render('cursor', sets)))).toEqual(['sessionStart'])
})

test.each([
  ['codex', hook('Notification'), 'none', { kind: 'no-event', event: 'Notification' }],
  ['gemini', hook('constructor'), 'none', { kind: 'no-event', event: 'constructor' }],
  ['copilot', hook('Stop', { type: 'prompt' }), 'none', { kind: 'handler-type', type: 'prompt' }],
  ['claude', hook('Stop', { type: 'prompt' }), 'direct', undefined],
  ['codex', hook('PreToolUse', { matcher: 'Read' }), 'none', { kind: 'no-tool', tools: ['Read'] }],
  ['codex', hook('PreToolUse', { matcher: 'Read|Bash' }), 'translated', { kind: 'no-tool', tools: ['Read'] }],
  ['gemini', hook('PreToolUse', { matcher: 'NotebookEdit' }), 'none', { kind: 'no-tool', tools: [] }],
  ['gemini', hook('PreCompact'), 'translated', { kind: 'manual-compaction-only' }],
])('in %s, %o takes the route %s', (host, one, route, gap) => {
  const sets = [set('claude', [one])]
  const [routed] = routeHooks(host, sets)
  expect(routed.hooks).toMatchObject([{ route, ...(gap && { gap }) }])
  const { runs, reason, caveat } = describeRoute(routed, 'Agent')
  expect([runs, !!reason, !!caveat]).toEqual([route !== 'none', route === 'none', route !== 'none' && !!gap])
  expect(Object.keys(render(host, sets)).length > 0).toBe(runs)
})

test('the host starts the adapter only for the tools that are wanted, and waits in its own unit', () => {
  const sets = [set('claude', [hook('PostToolUse', { matcher: '^(Edit|Write)$', timeoutMs: 900_000 })])]
  expect(hooksIn(render('gemini', sets)).AfterTool).toMatchObject([
    { matcher: 'write_file|replace', hooks: [{ timeout: 1_500_000 }] },
  ])
  expect(hooksIn(render('cursor', sets)).postToolUse).toMatchObject([{ matcher: 'Write', timeout: 1500 }])
})

test('the files do not depend on the order of the options', () => {
  const sets = [set('claude', [hook('Stop')])]
  for (const host of ['claude', 'codex']) {
    expect(render(host, sets, { optionValues: { a: '1', b: '2' } })).toEqual(
      render(host, sets, { optionValues: { b: '2', a: '1' } }),
    )
  }
})

test('start context of any length comes whole, in parts that an agent does not cut', () => {
  const line = fc.tuple(fc.string({ unit: 'grapheme', minLength: 1 }), fc.nat(3000))
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), (lines) => {
      const startContext = ['Rules', ...lines.map(([text, times]) => text.repeat(times))].join('\n')
      const files = render('claude', [], { startContext })
      const parts = JSON.parse(files['.plugboard/hooks.json']).startContext
      expect(parts.map((part) => part.replace(/^\(Part .*\n/, '')).join('')).toBe(startContext)
      expect(Math.max(...parts.map((part) => Buffer.byteLength(part)))).toBeLessThan(10_000)
      expect(hooksIn(files).SessionStart).toHaveLength(parts.length)
    }),
    { numRuns: 30 },
  )
})

test('any folder name stays one word in a command, however the author quoted it', () => {
  const written = [
    '${PLUGIN_ROOT}/x',
    '"${PLUGIN_ROOT}/x"',
    "'${PLUGIN_ROOT}/x'",
    '"$(printf %s "${PLUGIN_ROOT}")/x"',
    '"$(printf %s ${PLUGIN_ROOT}/x)"',
  ]
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...' \'"$`\\;*é(a)') }), (name) => {
      const command = fillShellCommand(`printf '%s\\n' ${written.join(' ')}`, { ...places, root: `/${name}` })
      expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' })).toBe(
        `/${name}/x\n`.repeat(written.length),
      )
    }),
    { numRuns: 40 },
  )
})
