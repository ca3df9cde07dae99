import { rmSync } from 'node:fs'
import { delimiter, extname, join } from 'node:path'
import { expect, test } from 'vitest'
import { findProgram } from '../../src/main/processes/find-program'
import { connectAgent, installBundle } from '../support/agent'
import { PROJECT, writeFiles } from '../support/environment'
import { sandbox } from '../support/sandbox'

// `npm test` installs the first three. The others run where they are on this PATH.
const PATH = [join(PROJECT, 'node_modules/.bin'), process.env.PLUGBOARD_LANGUAGE_SERVERS, process.env.PATH]
  .filter(Boolean)
  .join(delimiter)

/** `main` calls `twice` on its last line, with the first of `values` where `library` has the first of `types`. */
const LANGUAGES = {
  'typescript-language-server': {
    id: 'typescript',
    args: ['--stdio'],
    paths: ['main.ts', 'lib.ts'],
    more: { 'tsconfig.json': { compilerOptions: { lib: ['es5'], types: [] } } },
    types: ['number', 'string'],
    values: ['1', '"x"'],
    library: (type) => `export const twice = (n: ${type}) => n`,
    main: (value) => `import { twice } from './lib'\ntwice(${value})`,
  },
  'pyright-langserver': {
    id: 'python',
    args: ['--stdio'],
    paths: ['main.py', 'lib.py'],
    types: ['int', 'str'],
    values: ['1', '"x"'],
    library: (type) => `def twice(n: ${type}): return n`,
    main: (value) => `from lib import twice\ntwice(${value})`,
  },
  clangd: {
    id: 'c',
    paths: ['main.c', 'lib.h'],
    types: ['int', 'char *'],
    values: ['1', '"x"'],
    library: (type) => `int twice(${type} n);`,
    main: (value) => `#include "lib.h"\nint main(void) { return twice(${value}); }`,
  },
  gopls: {
    id: 'go',
    paths: ['main.go', 'lib.go'],
    more: { 'go.mod': 'module demo\n\ngo 1.21\n' },
    types: ['int', 'string'],
    values: ['1', '"x"'],
    library: (type) => `package main\nfunc twice(n ${type}) { println(n) }`,
    main: (value) => `package main\nfunc main() { twice(${value}) }`,
  },
  'lua-language-server': {
    id: 'lua',
    paths: ['main.lua', 'lib.lua'],
    types: ['number', 'string'],
    values: ['1', '"x"'],
    library: (type) => `---@param n ${type}\nfunction _G.twice(n) print(n) end`,
    main: (value) => `twice(${value})`,
  },
  intelephense: {
    id: 'php',
    args: ['--stdio'],
    paths: ['main.php', 'lib.php'],
    types: ['int', 'array'],
    values: ['1', '[]'],
    library: (type) => `<?php\nfunction twice(${type} $n) { return $n; }`,
    main: (value) => `<?php\ntwice(${value});`,
  },
  jdtls: {
    id: 'java',
    paths: ['Main.java', 'Lib.java'],
    types: ['int', 'String'],
    values: ['1', '"x"'],
    library: (type) => `class Lib { static int twice(${type} n) { return 2; } }`,
    main: (value) => `class Main { int a = Lib.twice(${value}); }`,
  },
}

for (const [command, { id, args, paths, more, types, values, library, main }] of Object.entries(LANGUAGES)) {
  test.runIf(findProgram(command, { path: PATH, cwd: '.' }))(
    `${command} follows edits to a file and to what it uses`,
    async () => {
      const machine = sandbox({ PATH })
      const [path, libraryPath] = paths
      const extensionToLanguage = Object.fromEntries(paths.map((file) => [extname(file), id]))
      await installBundle(machine, 'kit', { '.lsp.json': { [id]: { command, args, extensionToLanguage } } })
      const write = (files) => writeFiles(machine.workspace, files)
      write({ ...more, [path]: main(values[0]), [libraryPath]: library(types[0]) })
      const { ask } = await connectAgent(machine)
      const lines = main(values[0]).split('\n')
      const call = { path, line: lines.length, column: lines.at(-1).indexOf('twice') + 1 }
      const problems = () => ask('lsp_diagnostics', { path })
      const [CLEAN, FAULTY] = [`No problems in ${path}.`, /: (error|warning): /]

      expect(await ask('lsp_hover', call)).toContain(types[0])
      expect(await ask('lsp_definition', call)).toContain(`${libraryPath}:`)
      expect(await problems()).toBe(CLEAN)
      write({ [path]: main(values[1]) })
      expect(await problems()).toMatch(FAULTY)
      write({ [libraryPath]: library(types[1]) })
      expect(await ask('lsp_hover', call)).toContain(types[1])
      expect(await problems()).toBe(CLEAN)

      // Once more, with that file open too, and with questions that come together.
      await ask('lsp_symbols', { path: libraryPath })
      write({ [libraryPath]: library(types[0]) })
      for (const answer of await Promise.all([problems(), problems()])) expect(answer).toMatch(FAULTY)
      write({ [path]: main(values[0]) })
      expect(await problems()).toBe(CLEAN)
      const withLibrary = async () =>
        (await Promise.all([ask('lsp_diagnostics', { path: libraryPath }), problems()]))[1]
      write({ [libraryPath]: library(types[1]) })
      expect(await withLibrary()).toMatch(FAULTY)
      write({ [path]: `${main(values[0])}\n`, [libraryPath]: library(types[0]) })
      expect(await withLibrary()).toBe(CLEAN)
      rmSync(join(machine.workspace, libraryPath))
      expect(await problems()).toMatch(FAULTY)
    },
  )
}
