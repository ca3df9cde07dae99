import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { connectAgent } from '../support/agent'
import { writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { installLanguageServer } from './real-servers'

async function project(server, files) {
  const machine = sandbox()
  const { components } = await installLanguageServer(machine, server)
  expect(components).toMatchObject([{ kind: 'lsp', status: 'works' }])
  const write = (changed) => writeFiles(machine.workspace, changed)
  write(files)
  return { ...(await connectAgent(machine)), write, workspace: machine.workspace }
}

test(
  'typescript-language-server answers all five, and follows edits on disk',
  { timeout: 120_000 },
  async () => {
    const library = (type) => `/** Doubles it. */\nexport function twice(n: ${type}) {\n  return +n * 2\n}\n`
    const main = (argument) =>
      `import { twice } from './my lib/math'\nexport const result = twice(${argument})\n`
    const { ask, write } = await project('typescript', {
      'tsconfig.json': { compilerOptions: { strict: true, lib: ['es5'], types: [] } },
      'my lib/math.ts': library('number'),
      'main.ts': main('1'),
      'other.ts': "import { twice } from './my lib/math'\ntwice(2)\n",
    })
    const call = { path: 'main.ts', line: 2, column: 24 }
    const problems = () => ask('lsp_diagnostics', { path: 'main.ts' })

    // The very first answer must already know the whole project.
    expect((await ask('lsp_references', call)).split('\n')).toEqual([
      "main.ts:1:10: import { twice } from './my lib/math'",
      'main.ts:2:23: export const result = twice(1)',
      'my lib/math.ts:2:17: export function twice(n: number) {',
      "other.ts:1:10: import { twice } from './my lib/math'",
      'other.ts:2:1: twice(2)',
    ])
    expect(await ask('lsp_hover', call)).toMatch(/twice\(n: number\): number.*Doubles it/s)
    expect(await ask('lsp_definition', call)).toBe('my lib/math.ts:2:17: export function twice(n: number) {')
    expect(await ask('lsp_symbols', { path: 'main.ts' })).toBe('2:14 constant result')
    expect(await ask('lsp_symbols', { path: 'main.ts', query: 'twice' })).toMatch(
      /^my lib\/math.ts:2:17: function twice/,
    )
    expect(await ask('lsp_hover', { ...call, column: 21 })).toContain('the line goes on "= twice(1)"')

    expect(await problems()).toBe('No problems in main.ts.')
    write({ 'main.ts': main('3') })
    expect(await problems()).toBe('No problems in main.ts.')
    write({ 'main.ts': main("'3'") })
    expect(await problems()).toMatch(
      /^main.ts:2:29: error: Argument of type 'string' .* \[typescript 2345\]$/,
    )
    write({ 'my lib/math.ts': library('string') })
    expect(await problems()).toBe('No problems in main.ts.')
    write({ 'main.ts': "export { added } from './fresh/added'\n" })
    expect(await problems()).toContain('Cannot find module')
    write({ 'fresh/added.ts': 'export const added = 1\n' })
    expect(await problems()).toBe('No problems in main.ts.')
  },
)

test('pyright answers all five, and follows edits on disk', { timeout: 120_000 }, async () => {
  const library = (type) => `def twice(n: ${type}):\n    """Doubles it."""\n    return n * 2\n`
  const main = (argument) => `from maths import twice\nresult = twice(${argument})\n`
  const { ask, write, workspace } = await project('pyright', {
    'maths.py': library('int'),
    'main.py': main('1'),
    'my scripts/other.py': 'import maths\nmaths.twice(2)\n',
  })
  const call = { path: 'main.py', line: 2, column: 11 }
  const problems = () => ask('lsp_diagnostics', { path: 'main.py' })

  expect((await ask('lsp_references', call)).split('\n')).toEqual([
    'main.py:1:19: from maths import twice',
    'main.py:2:10: result = twice(1)',
    'maths.py:1:5: def twice(n: int):',
    'my scripts/other.py:2:7: maths.twice(2)',
  ])
  expect(await ask('lsp_hover', call)).toMatch(/twice\(n: int\) -> int.*Doubles it/s)
  expect(await ask('lsp_definition', call)).toBe('maths.py:1:5: def twice(n: int):')
  expect(await ask('lsp_symbols', { path: 'main.py' })).toBe('2:1 variable result')
  expect(await ask('lsp_symbols', { path: 'main.py', query: 'twice' })).toBe('maths.py:1:5: function twice')

  expect(await problems()).toBe('No problems in main.py.')
  write({ 'main.py': main("'3'") })
  expect(await problems()).toMatch(/^main.py:2:16: error: Argument of type .*reportArgumentType/s)
  write({ 'maths.py': library('str') })
  expect(await problems()).toBe('No problems in main.py.')
  write({ 'main.py': 'from fresh.added import added\nprint(added)\n' })
  expect(await problems()).toContain('could not be resolved')
  write({ 'fresh/added.py': 'added = 1\n', 'unused.py': 'from fresh.added import added\n' })
  expect(await problems()).toBe('No problems in main.py.')
  expect(await ask('lsp_references', { path: 'main.py', line: 2, column: 7 })).toContain('unused.py:1:25')

  // With an open file gone it reports work that it never begins.
  await ask('lsp_diagnostics', { path: 'fresh/added.py' })
  rmSync(join(workspace, 'fresh/added.py'))
  expect(await ask('lsp_hover', { path: 'main.py', line: 2, column: 7 })).toMatch(/added: Unknown\n```$/)
})
