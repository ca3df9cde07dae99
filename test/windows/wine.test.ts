// One user's day on Windows, as far as Wine can show it. The tests build on each other.
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { STUB } from '../gateway/servers'
import { pluginFiles, withServer } from '../support/plugins'
import { APP, CLI, hasWine, HOME, NODE, startWindows, WORKSPACE } from './wine'

const SLOW_MS = 300_000
const KIT = `${HOME}\\Downloads\\my kit`

const GUARD = `
const { tool_name, tool_input } = JSON.parse(require('fs').readFileSync(0, 'utf8'))
console.error(tool_name + ' may not run ' + tool_input.command + ' in ' + process.cwd())
process.exit(2)`

const kit = (text) =>
  pluginFiles('kit', {
    text,
    files: {
      ...withServer({
        command: 'node',
        args: ['${CLAUDE_PLUGIN_ROOT}/server.mjs', '{"tools":["give","pid"]}'],
      }),
      'server.mjs': readFileSync(STUB),
      'guard.cjs': GUARD,
      'hooks/hooks.json': {
        hooks: {
          PreToolUse: [
            {
              matcher: 'Bash',
              hooks: [{ type: 'command', command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/guard.cjs'] }],
            },
          ],
        },
      },
    },
  })

const clientInfo = { name: 'test', version: '1' }
const conversation = (name, input) =>
  [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name, arguments: input } },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('')

function resultIn({ stdout, stderr }) {
  const line = stdout.split('\n').find((one) => one.includes('"id":2') && one.includes('"result"'))
  if (!line) throw new Error(`The gateway did not answer.\n${stdout}${stderr}`)
  return JSON.parse(line).result.content[0].text
}

describe.runIf(hasWine)('on Windows, in a home with a space and an accent', { timeout: SLOW_MS }, () => {
  let windows
  beforeAll(async () => void (windows = await startWindows()), SLOW_MS)
  afterAll(() => windows?.stop())

  const EXTENSION = `${HOME}\\.gemini\\extensions\\plugboard-kit`
  const handedSkill = (folder) => readFileSync(windows.local(`${folder}\\skills\\tidy\\SKILL.md`), 'utf8')

  test('a plugin installs from a folder, and one with a link inside from an archive', async () => {
    windows.write(KIT, kit('first wording'))
    await windows.json('plugins', 'install', KIT, '--yes', '--automation')

    const packed = windows.local(windows.write('C:\\packed', pluginFiles('packed')))
    symlinkSync('skills/tidy/SKILL.md', join(packed, 'AGENTS.md'))
    execFileSync('tar', ['-czf', windows.local(`${WORKSPACE}\\packed.tgz`), '-C', packed, '.'])
    await windows.json('plugins', 'install', '.\\packed.tgz', '--yes')
    expect((await windows.json('plugins', 'list')).plugins).toMatchObject([{ id: 'kit' }, { id: 'packed' }])
  })

  test('five agents are connected and handed the plugin, without the right to make links', async () => {
    for (const agent of ['claude-code', 'codex', 'gemini', 'copilot', 'opencode']) {
      await windows.json('agents', 'connect', agent, '--yes')
    }
    for (const folder of [EXTENSION, `${HOME}\\.codex\\plugins\\cache\\plugboard\\kit\\local`]) {
      expect(handedSkill(folder)).toContain('first wording')
    }
  })

  test("Claude Desktop's MSIX build is connected in its private folder", async () => {
    const folder = `${HOME}\\AppData\\Local\\Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming\\Claude`
    windows.write(folder, {})
    await windows.json('agents', 'connect', 'claude-desktop', '--yes')
    expect(windows.read(`${folder}\\claude_desktop_config.json`).mcpServers).toHaveProperty('plugboard')
  })

  test("a tool call goes through the launcher in an agent's settings", async () => {
    const { command, args } = windows.read(`${HOME}\\.gemini\\settings.json`).mcpServers.plugboard
    const input = conversation('main__give', { result: { content: [{ type: 'text', text: 'grüß' }] } })
    expect(resultIn(await windows.run(command, args, { input }))).toContain('grüß')
  })

  test("a hook written for Claude Code blocks, started by the line in Gemini's hooks file", async () => {
    const [{ hooks }] = windows.read(`${EXTENSION}\\hooks\\hooks.json`).hooks.BeforeTool
    const call = {
      session_id: 's',
      cwd: WORKSPACE,
      tool_name: 'run_shell_command',
      tool_input: { command: 'del é' },
    }
    const { stdout, stderr } = await windows.run(hooks[0].command, [], {
      shell: true,
      input: JSON.stringify(call),
    })
    expect(JSON.parse(stdout || JSON.stringify({ stderr }))).toMatchObject({
      decision: 'deny',
      reason: `Bash may not run del é in ${WORKSPACE}`,
    })
  })

  test('a killed gateway leaves neither its server nor its reaper running', async () => {
    const input = conversation('main__pid', {})
    const pid = resultIn(await windows.run(NODE, [CLI, 'gateway', 'serve'], { input, killOn: '"id":2' }))
    const isAlive = async () => (await windows.run(NODE, ['-e', `process.kill(${pid}, 0)`])).status === 0
    await expect.poll(isAlive, { timeout: 60_000 }).toBe(false)
    const running = () => execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' })
    await expect.poll(running, { timeout: 60_000 }).not.toMatch(/plugboard.out.cli.reaper/)
  })

  test('an update reaches the agents, and an uninstall takes the plugin away', async () => {
    windows.write(KIT, kit('second wording'))
    await windows.json('plugins', 'update', 'kit', '--yes')
    expect(handedSkill(EXTENSION)).toContain('second wording')
    await windows.json('plugins', 'uninstall', 'kit')
    expect(existsSync(windows.local(EXTENSION))).toBe(false)
    expect((await windows.json('plugins', 'list')).plugins).toMatchObject([{ id: 'packed' }])
  })

  test("the project's scripts start programs whose paths have spaces", async () => {
    windows.write(APP, {
      'try.js': `import { run } from './scripts/setup.js'
        run(process.execPath, ['-p', 'process.argv[1]', 'one word'])
        run('npm', ['two words'])`,
    })
    windows.write('C:\\Program Files\\nodejs', { 'npm.cmd': '@echo %~1\r\n' })
    const { stdout } = await windows.run(NODE, [`${APP}\\try.js`])
    expect(stdout.trim().split(/\r?\n/)).toEqual(['one word', 'two words'])
  })
})
