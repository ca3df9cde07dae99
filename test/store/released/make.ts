// Records what a released Plugboard stores: npx jiti test/store/released/make.ts CLI VERSION
import { execFile } from 'node:child_process'
import { chmodSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { issuer, protectedServer } from '../../mcp/support/remote'
import { cleanEnvironment, makeTempFolder, writeFiles } from '../../support/environment'
import { below, catalogue, pluginFiles, withServer } from '../../support/plugins'
import { RECORDED_HOME } from '../../support/released'

const [cli, version] = process.argv.slice(2)
const home = makeTempFolder()
const env = { ...cleanEnvironment(home), PLUGBOARD_SECRETS: 'file', BROWSER: join(home, 'browser') }
const run = (...args) => promisify(execFile)(process.execPath, [cli, ...args], { env, cwd: home })

const SERVER = `require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'kit', version: '1' } },
    'tools/list': { tools: ['values', 'wipe'].map((name) => ({ name, inputSchema: { type: 'object' } })) },
    'tools/call': { content: [{ type: 'text', text: process.env.REGION + ' ' + process.env.TOKEN.length }] },
  }[method]
  const answer = result ? { result } : { error: { code: -32601, message: 'Unknown' } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
})
`
const option = (title, more = {}) => ({ type: 'string', title, description: title, ...more })
const kit = (text, kitVersion) =>
  pluginFiles('kit', {
    text,
    manifest: {
      version: kitVersion,
      userConfig: { token: option('Token', { sensitive: true }), region: option('Region') },
    },
    files: {
      'commands/ship.md': '---\ndescription: Ships it.\n---\nShip it.\n',
      'agents/critic.md': '---\nname: critic\ndescription: Finds fault.\ntools: Read\n---\nFind fault.\n',
      'hooks/hooks.json': {
        hooks: {
          SessionStart: [{ hooks: [{ type: 'command', command: '${CLAUDE_PLUGIN_ROOT}/greet.sh' }] }],
        },
      },
      'greet.sh': '#!/bin/sh\necho Hello\n',
      'server.cjs': SERVER,
      ...withServer({
        command: 'node',
        args: ['${CLAUDE_PLUGIN_ROOT}/server.cjs'],
        env: { TOKEN: '${user_config.token}', REGION: '${user_config.region}' },
      }),
    },
  })

const { url } = await protectedServer(await issuer())
writeFiles(home, {
  browser: '#!/bin/sh\nexec node -e "fetch(process.argv[1])" "$1"',
  '.claude.json': { theme: 'dark' },
  '.codex/config.toml': '# Mine\n',
  'project/.plugboard/settings.json': { mcpServers: { local: { command: 'node', args: ['local.js'] } } },
  ...below(
    'src/lab',
    catalogue(
      'lab',
      ['kit', 'docs'].map((name) => ({ name, source: `./${name}` })),
    ),
  ),
  ...below('src/lab/kit', kit('one', '1.0.0')),
  'src/lab/docs/.claude-plugin/plugin.json': { name: 'docs', mcpServers: { docs: { type: 'http', url } } },
  ...below('src/held', pluginFiles('held', { files: withServer({ command: 'node', args: ['--version'] }) })),
  ...below('src/off', pluginFiles('off')),
  ...below('src/linked', pluginFiles('linked')),
})
for (const program of ['browser', 'src/lab/kit/greet.sh']) chmodSync(join(home, program), 0o755)

await run('plugins', 'marketplace', 'add', './src/lab')
await run('plugins', 'install', 'kit@lab', 'docs@lab', './src/off', '--yes')
await run('plugins', 'install', './src/held')
await run('plugins', 'install', './src/linked', '--link', '--yes')
writeFiles(join(home, 'src/lab/kit'), kit('two', '2.0.0'))
await run('plugins', 'update', 'kit', '--yes')
await run('plugins', 'disable', 'off')
await run('plugins', 'configure', 'kit', 'token=made-up-token', 'region=north')
await run('mcp', 'login', 'docs')
await run('mcp', 'probe', 'kit@lab/main')
await run('config', 'set', 'tools.deny', '["main__wipe"]')
await run('trust', 'project', '--yes')
for (const agent of ['claude-code', 'codex']) await run('agents', 'connect', agent, '--yes')
await run('export', 'team.json')
writeFiles(home, { '.plugboard/data/kit@lab/notes.txt': 'Mine\n' })

// The launcher and the compiled code belong to an installation, and the logs to a run.
const LEFT_OUT = /^browser$|\.lock$|^\.plugboard\/(bin|logs|activity|cache\/(?!servers|skills))/
const entries = readdirSync(home, { recursive: true, encoding: 'utf8' })
  .sort()
  .flatMap((path) => {
    const [file, stats] = [join(home, path), lstatSync(join(home, path))]
    const isBehindLink = path
      .split('/')
      .some((_, end, steps) => lstatSync(join(home, ...steps.slice(0, end))).isSymbolicLink())
    if (stats.isDirectory() || isBehindLink || LEFT_OUT.test(path)) return []
    if (stats.isSymbolicLink()) return [[path, { link: readlinkSync(file) }]]
    return [[path, { text: readFileSync(file, 'utf8'), mode: (stats.mode & 0o777).toString(8) }]]
  })
const recorded = JSON.stringify(Object.fromEntries(entries), null, 2).replaceAll(home, RECORDED_HOME)
writeFileSync(join(import.meta.dirname, `${version}.json`), `${recorded}\n`)
rmSync(home, { recursive: true })
