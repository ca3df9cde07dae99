import { readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { PROJECT } from '../../test/support/environment'

/** Each has a language server's name, the files of a workspace, and the path to ask about. */
export const SAMPLES = [
  made('typescript', 'main.ts', "const names = ['a', 'b']\nnames.map((name) => name.length)\n"),
  published('typescript', '@tanstack/virtual-core/src', 'scroll-classifier.ts'),
  made('pyright', 'main.py', "names = ['a', 'b']\nnames.append('c')\n"),
  published('pyright', 'node-gyp/gyp/pylib/packaging', 'markers.py'),
]

function made(name, path, text) {
  return { name, path, files: { [path]: text } }
}

/** A file of a dependency, and those of its language beside it. */
function published(name, folder, path) {
  const from = join(PROJECT, 'node_modules', folder)
  const paths = readdirSync(from).filter((file) => extname(file) === extname(path))
  const files = Object.fromEntries(paths.map((file) => [file, readFileSync(join(from, file), 'utf8')]))
  return { name, path, files }
}

/** Where each word of the file begins. */
export function placesOf({ files, path }) {
  return files[path]
    .split('\n')
    .flatMap((text, row) =>
      [...text.matchAll(/[a-z_]\w*/gi)].map(({ index }) => ({ path, line: row + 1, column: index + 1 })),
    )
}
