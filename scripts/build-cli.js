import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { build } from 'rolldown'
import { treeshake } from './treeshake.js'

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))

// Every `NAME.entry.ts` is a program of its own, built to `out/cli/NAME.cjs`.
const entries = readdirSync('src/main', { recursive: true })
  .filter((file) => file.endsWith('.entry.ts'))
  .map((file) => [basename(file, '.entry.ts'), join('src/main', file)])

const { hook, gateway, 'folder-writer': folderWriter, ...others } = Object.fromEntries(entries)

const options = {
  platform: 'node',
  // Run-time dependencies are the ones that cannot be bundled; all others are.
  external: Object.keys(dependencies),
  resolve: { mainFields: ['module', 'main'] },
  treeshake,
  transform: { target: 'node20.19' },
  output: {
    dir: 'out/cli',
    // CommonJS starts sooner than ES modules do.
    format: 'cjs',
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    // One character outside ASCII makes V8 hold a whole chunk at two bytes a character.
    minify: { mangle: true, compress: true, codegen: { removeWhitespace: true, asciiOnly: true } },
  },
}

await build({ ...options, input: others, output: { ...options.output, cleanDir: true } })
// What the gateway needs at its start is one chunk, also where a module imports it on demand.
await build({ ...options, input: { gateway }, checks: { ineffectiveDynamicImport: false } })

// These start often, or while something waits for them, so each is one chunk with only what it uses.
const lean = { ...options, treeshake: { moduleSideEffects: false } }
await build({ ...lean, input: { 'folder-writer': folderWriter } })
const [adapter] = (
  await build({
    ...lean,
    input: { adapter: 'src/main/vendor-hooks/adapter/main.ts' },
    output: { ...options.output, entryFileNames: options.output.chunkFileNames },
  })
).output
const define = { ADAPTER_CHUNK: JSON.stringify(`./${adapter.fileName}`) }
await build({ ...lean, input: { hook }, transform: { ...options.transform, define } })
