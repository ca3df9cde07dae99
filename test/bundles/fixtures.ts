import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { readBundle } from '../../src/main/bundles/read-bundle'
import { notRunViews } from '../../src/main/services/plugins/components'
import { makeTempFolder, writeFiles } from '../support/environment'

export const CLAUDE = '.claude-plugin/plugin.json'
export const CODEX = '.codex-plugin/plugin.json'
export const CURSOR = '.cursor-plugin/plugin.json'

export const skill = (name, body = 'Do it.') =>
  `---\nname: ${name}\ndescription: About ${name}\n---\n${body}\n`

/** A folder called `kit`. Paths may begin with `../`, to put something beside it. */
export function kit(files, links = {}) {
  const parent = makeTempFolder()
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }))
  const root = writeFiles(join(parent, 'kit'), files)
  for (const [path, target] of Object.entries<string>(links)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    symlinkSync(target, join(root, path))
  }
  return root
}

export const read = (files, options = {}) => readBundle(kit(files), options)

/** Such as `skill:tidy` for what runs, and `agent:critic not-run` for what does not. */
export function contents(bundle) {
  return [
    ...bundle.skills.map(({ kind, name }) => `${kind}:${name}`),
    ...bundle.mcpServers.map(({ name }) => `mcp:${name}`),
    ...bundle.lspServers.map(({ name }) => `lsp:${name}`),
    ...bundle.hookPacks.map(({ name }) => `hook-pack:${name}`),
    ...(bundle.settings ? ['settings'] : []),
    ...notRunViews(bundle).map(({ kind, name, status }) => `${kind}:${name} ${status}`),
  ]
}

export const messages = (bundle, code) =>
  bundle.diagnostics
    .filter((diagnostic) => diagnostic.code === code)
    .map(({ message }) => message)
    .join('\n')
