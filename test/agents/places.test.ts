import { expect, test } from 'vitest'
import { knownAgents } from '../../src/main/agents/registry'
import { gatewayCommand } from '../../src/main/agents/launcher'
import { launcherScript } from '../../src/main/agents/launcher-script'

const filesOn = (platform, userHome, env = {}) =>
  Object.fromEntries(knownAgents({ platform, userHome, env }).map(({ id, configFile }) => [id, configFile]))

test('settings files on Linux', () => {
  expect(filesOn('linux', '/home/u')).toEqual({
    'claude-code': '/home/u/.claude.json',
    'claude-desktop': '/home/u/.config/Claude/claude_desktop_config.json',
    codex: '/home/u/.codex/config.toml',
    copilot: '/home/u/.copilot/mcp-config.json',
    opencode: '/home/u/.config/opencode/opencode.json',
    cursor: '/home/u/.cursor/mcp.json',
    vscode: '/home/u/.config/Code/User/mcp.json',
    gemini: '/home/u/.gemini/settings.json',
    openclaw: '/home/u/.openclaw/openclaw.json',
  })
})

test('settings files on macOS', () => {
  expect(filesOn('darwin', '/Users/u', { XDG_CONFIG_HOME: '/ignored' })).toMatchObject({
    'claude-code': '/Users/u/.claude.json',
    'claude-desktop': '/Users/u/Library/Application Support/Claude/claude_desktop_config.json',
    vscode: '/Users/u/Library/Application Support/Code/User/mcp.json',
  })
})

test('settings files on Windows', () => {
  expect(filesOn('win32', 'C:\\Users\\u', { APPDATA: 'D:\\Roaming' })).toMatchObject({
    'claude-desktop': 'D:\\Roaming\\Claude\\claude_desktop_config.json',
    codex: 'C:\\Users\\u\\.codex\\config.toml',
    vscode: 'D:\\Roaming\\Code\\User\\mcp.json',
  })
})

test("each agent's own variable moves its file", () => {
  const env = {
    CLAUDE_CONFIG_DIR: '/c',
    CODEX_HOME: '~/x',
    XDG_CONFIG_HOME: '/xdg',
    GEMINI_CLI_HOME: '/g',
    OPENCLAW_STATE_DIR: '/o',
  }
  expect(filesOn('linux', '/home/u', env)).toMatchObject({
    'claude-code': '/c/.claude.json',
    codex: '/home/u/x/config.toml',
    vscode: '/xdg/Code/User/mcp.json',
    gemini: '/g/.gemini/settings.json',
    openclaw: '/o/openclaw.json',
  })
  expect(filesOn('linux', '/home/u', { OPENCLAW_CONFIG_PATH: '/p.json5' }).openclaw).toBe('/p.json5')
})

test('on Windows the gateway starts through cmd and a batch file', () => {
  const dir = 'C:\\Users\\a b\\.plugboard'
  expect(gatewayCommand({ dir, config: '', index: '' }, 'cursor', 'win32')).toEqual({
    command: 'cmd',
    args: ['/d', '/c', 'call', `${dir}\\bin\\plugboard.cmd`, 'gateway', 'serve', '--agent', 'cursor'],
  })

  const app = {
    command: 'C:\\100%\\Plugboard.exe',
    script: 'C:\\cli.cjs',
    env: { ELECTRON_RUN_AS_NODE: '1' },
  }
  const lines = launcherScript({ stateFolder: dir, installations: [app], session: {} }, 'win32').split('\r\n')
  expect(lines[0]).toBe('@echo off')
  expect(lines.slice(3, 9)).toEqual([
    'for %%F in ("%~dp0..") do set "PLUGBOARD_HOME=%%~fF"',
    'if not exist "C:\\100%%\\Plugboard.exe" goto after0',
    'if not exist "C:\\cli.cjs" goto after0',
    'set "ELECTRON_RUN_AS_NODE=1"',
    '"C:\\100%%\\Plugboard.exe" "C:\\cli.cjs" %* & exit /b',
    ':after0',
  ])
})
