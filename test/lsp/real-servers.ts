import { delimiter, join } from 'node:path'
import { PROJECT } from '../support/environment'

// As the official typescript-lsp and pyright-lsp entries configure them.
export const LANGUAGE_SERVERS = {
  typescript: {
    command: 'typescript-language-server',
    args: ['--stdio'],
    extensionToLanguage: { '.ts': 'typescript', '.tsx': 'typescriptreact', '.js': 'javascript' },
  },
  pyright: {
    command: 'pyright-langserver',
    args: ['--stdio'],
    extensionToLanguage: { '.py': 'python', '.pyi': 'python' },
  },
}

/** Installs a plugin that exists only as a catalogue entry, and puts its program on the machine's PATH. */
export async function installLanguageServer(machine, name) {
  machine.env.PATH += delimiter + join(PROJECT, 'node_modules/.bin')
  const entry = { name, source: './plugin', strict: false, lspServers: { [name]: LANGUAGE_SERVERS[name] } }
  const marketplace = machine.folder('languages', {
    '.claude-plugin/marketplace.json': { name: 'languages', plugins: [entry] },
    'plugin/README.md': name,
  })
  const { plugins } = await machine.json('plugins', 'install', name, '--marketplace', marketplace, '--yes')
  // It runs a project's build files.
  if (name === 'jdtls') await machine.json('trust', '--yes')
  return plugins[0]
}
