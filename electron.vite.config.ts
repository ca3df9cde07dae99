import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { treeshake } from './scripts/treeshake.js'

// CommonJS starts sooner, and a sandboxed preload can be nothing else.
const commonJs = {
  format: 'cjs',
  dynamicImportInCjs: false,
  entryFileNames: '[name].cjs',
  chunkFileNames: '[name]-[hash].cjs',
} as const

// The development server injects inline scripts and styles, which the page's policy forbids.
const policyOnlyWhenBuilt = {
  name: 'policy-only-when-built',
  apply: 'serve',
  transformIndexHtml: (html: string) => html.replace(/<meta\s+http-equiv[^>]+>/, ''),
} as const

// Has V8 compile the first script in the background as it arrives, not piecemeal during the first render.
const compileAtOnce: Plugin = {
  name: 'compile-at-once',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk' && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`
      }
    },
  },
}

export default defineConfig({
  main: {
    resolve: { mainFields: ['module', 'main'] },
    build: {
      rolldownOptions: {
        input: {
          index: 'src/main/desktop/loader.ts',
          app: 'src/main/desktop/index.ts',
          worker: 'src/main/desktop/worker.ts',
        },
        treeshake,
        output: { ...commonJs, minify: { mangle: false, compress: true } },
      },
    },
  },
  preload: { build: { rolldownOptions: { output: commonJs } } },
  renderer: {
    plugins: [react(), policyOnlyWhenBuilt, compileAtOnce],
    build: { minify: true, cssCodeSplit: false, reportCompressedSize: false },
  },
})
