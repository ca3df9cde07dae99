import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { prepareProgram } from '../../src/main/launch/launch'
import { resolveInBundle } from '../../src/main/launch/bundle-paths'
import { findProgram } from '../../src/main/processes/find-program'
import { windowsTreeKill } from '../../src/main/processes/tree'
import { checkReadiness } from '../../src/main/services/readiness'
import { PROJECT } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { allText, bundleServer, userServer } from './support/servers'

const JITI = join(PROJECT, 'node_modules/jiti/lib/jiti-cli.mjs')
const SPAWN_ON_WINDOWS = join(import.meta.dirname, 'support/spawn-on-windows.ts')

function setUp(profile = '') {
  const machine = sandbox()
  writeFileSync(join(machine.userHome, '.profile'), `echo Welcome; echo ran >> "$HOME/runs"\n${profile}`)
  vi.stubEnv('HOME', machine.userHome)
  const runs = join(machine.userHome, 'runs')
  return {
    ...machine,
    launch: (server) => prepareProgram(server, machine),
    readiness: async (server) => (await checkReadiness(machine.home, [server]))[0],
    shellRuns: () => (existsSync(runs) ? readFileSync(runs, 'utf8').split('\n').length - 1 : 0),
  }
}

const option = (key, more = {}) => ({ key, type: 'string', required: false, sensitive: false, ...more })

describe('placeholders', () => {
  test("of every vendor's root, data and project are filled in and exported", async () => {
    const machine = setUp()
    const args = [
      '${PLUGIN_ROOT}/srv.js',
      '${CURSOR_PLUGIN_ROOT}',
      '${CLAUDE_PLUGIN_DATA}/db',
      '${workspaceFolder}',
    ]
    const server = bundleServer(
      machine,
      {},
      { command: 'node', args, env: { IN: '${CLAUDE_PLUGIN_ROOT}' }, cwd: '${PLUGIN_DATA}/run' },
    )
    const { root, dataDir } = server.plugin
    const launch = await machine.launch(server)
    expect(launch.args).toEqual([`${root}/srv.js`, root, `${dataDir}/db`, machine.workspace])
    expect(launch.env).toMatchObject({
      IN: root,
      CLAUDE_PLUGIN_ROOT: root,
      PLUGIN_DATA: dataDir,
      CLAUDE_PROJECT_DIR: machine.workspace,
    })
    expect(launch.cwd).toBe(join(dataDir, 'run'))
    expect(existsSync(launch.cwd)).toBe(true)
  })

  test('are filled in one pass, and other shell syntax is left alone', async () => {
    vi.stubEnv('OUTER', '${INNER}')
    const args = ['${OUTER}', '${UNSET:-fallback}', '$HOME', '$(id)', '${#list}']
    expect((await setUp().launch(userServer({ command: 'node', args }))).args).toEqual([
      '${INNER}',
      'fallback',
      '$HOME',
      '$(id)',
      '${#list}',
    ])
  })

  test('within a fallback are needed only when it is taken', async () => {
    const machine = setUp()
    const server = userServer({ command: 'node', args: ['${FIRST:-${SECOND}}', '${LANG}'] })
    expect(await machine.readiness(server)).toMatchObject({ remedy: { keys: ['SECOND'] } })
    vi.stubEnv('FIRST', 'given')
    expect((await machine.launch(server)).args).toEqual(['given', process.env.LANG])
  })

  test("for a plugin's folder are refused in a server that has no plugin", async () => {
    expect(await setUp().readiness(userServer({ command: 'node', args: ['${PLUGIN_ROOT}/srv.js'] }))).toEqual(
      {
        status: 'broken',
        reason: "It names a plugin's root folder, but belongs to no plugin.",
      },
    )
  })

  test('that have no value are all named', async () => {
    const machine = setUp()
    const entry = { command: 'node', args: ['${ONE}', '${user_config.two}', '${user_config.spare}'] }
    const server = bundleServer(machine, {}, entry, {
      options: [option('two', { required: true }), option('spare')],
    })
    expect(await machine.readiness(server)).toEqual({
      status: 'needs-setup',
      reason: 'It needs a value for ONE, two.',
      remedy: { action: 'configure', keys: ['ONE', 'two'] },
    })
  })

  test('take saved options, else defaults; a list is joined unless the format spreads it', async () => {
    const machine = setUp()
    const options = [
      option('dirs', { multiple: true }),
      option('cache', { default: '${HOME}/cache' }),
      option('fast', { required: true }),
    ]
    const entry = {
      command: 'node',
      args: ['${user_config.dirs}', '${user_config.cache}', '${user_config.fast}'],
    }
    const server = bundleServer(machine, {}, entry, {
      options,
      optionValues: { dirs: ['/a', '/b'], fast: false },
    })
    const rest = [`${machine.userHome}/cache`, 'false']
    expect((await machine.launch(server)).args).toEqual(['/a,/b', ...rest])
    const spreading = { ...server, spec: { ...server.spec, spreadsLists: true } }
    expect((await machine.launch(spreading)).args).toEqual(['/a', '/b', ...rest])
  })

  test('under the strict standard never read a variable', async () => {
    vi.stubEnv('TOKEN', 'from-outside')
    const machine = setUp()
    const server = bundleServer(machine, {}, { command: 'node', args: ['${TOKEN}', '${PLUGIN_ROOT}'] })
    server.spec.strictPlaceholders = true
    expect((await machine.launch(server)).args).toEqual(['${TOKEN}', server.plugin.root])
  })
})

describe('relative paths', () => {
  test('that name something in the bundle resolve there, whatever the workspace holds', async () => {
    const machine = setUp()
    machine.folder('workspace', { 'srv/main.js': '' })
    const entry = { command: 'node', args: ['./srv/main.js', '--config=conf.json', 'srv', './elsewhere'] }
    const server = bundleServer(machine, { 'srv/main.js': '', 'conf.json': '' }, entry)
    const { root } = server.plugin
    expect(await machine.launch(server)).toMatchObject({
      args: [`${root}/srv/main.js`, `--config=${root}/conf.json`, 'srv', './elsewhere'],
      cwd: root,
    })
  })

  test.each([
    [
      ['node', '.', '.'],
      ['root', 'project'],
    ],
    [
      ['npx', '-y', 'files', '--dir=.'],
      ['-y', 'files', '--dir=project'],
    ],
    [
      ['uv', 'run', '--directory', '.', 'serve', './'],
      ['run', '--directory', 'root', 'serve', 'project'],
    ],
  ])('take . for the project, unless it says what to run: %j', ([command, ...args], expected) => {
    const root = sandbox().folder('kit', {})
    expect(
      resolveInBundle(root, { command, args }, 'project').args.map((word) => word.replace(root, 'root')),
    ).toEqual(expected)
  })

  test('honour cwd', async () => {
    const machine = setUp()
    const server = bundleServer(
      machine,
      { 'srv/main.js': '', 'main.js': '' },
      { command: 'node', args: ['main.js'], cwd: 'srv' },
    )
    const { root } = server.plugin
    expect(await machine.launch(server)).toMatchObject({ args: [`${root}/srv/main.js`], cwd: `${root}/srv` })
  })

  test('are absent from a server that is meant to work on the project, which runs there', async () => {
    const machine = setUp()
    const server = bundleServer(machine, {}, { command: 'node', args: ['artisan'] })
    expect((await machine.launch(server)).cwd).toBe(machine.workspace)
  })

  test.each([
    [{ command: '../outside.sh' }],
    [{ command: 'node', cwd: '..' }],
    [{ command: 'node', args: ['${PLUGIN_ROOT}/../outside.sh'] }],
    [{ command: 'node', args: ['./link.js'] }],
  ])('may not leave the bundle: %j', async (entry) => {
    const machine = setUp()
    writeFileSync(join(machine.dir, 'outside.sh'), '', { mode: 0o755 })
    const server = bundleServer(machine, {}, entry)
    symlinkSync('../outside.sh', join(server.plugin.root, 'link.js'))
    expect(await machine.readiness(server)).toMatchObject({
      status: 'broken',
      reason: expect.stringContaining('outside'),
    })
  })

  test("to a program that the bundle lacks are the bundle's fault", async () => {
    const machine = setUp()
    expect(await machine.readiness(bundleServer(machine, {}, { command: './bin/go' }))).toMatchObject({
      status: 'broken',
      reason: "The plugin's program bin/go was not found.",
    })
  })
})

describe('the environment', () => {
  test("of a plugin's server is an allow-list without packaging variables, and the entry's own wins", async () => {
    const ours = {
      PYTHONHOME: '/app',
      LD_LIBRARY_PATH: '/app',
      ELECTRON_RUN_AS_NODE: '1',
      NODE_OPTIONS: '-r x',
      AWS_SECRET: 'x',
    }
    const passed = {
      https_proxy: 'http://proxy.test',
      LC_ALL: 'C',
      NODE_EXTRA_CA_CERTS: '/ca.pem',
      AWS_PROFILE: 'staging',
      KUBECONFIG: '/kube',
    }
    const PATH = process.env.PATH
    for (const [name, value] of Object.entries({
      ...ours,
      ...passed,
      APPDIR: '/app',
      PATH: `/app/usr/bin:${PATH}`,
    }))
      vi.stubEnv(name, value)
    const machine = setUp()
    const entry = { command: 'node', env: { LD_LIBRARY_PATH: '/mine' } }
    const { env } = await machine.launch(bundleServer(machine, {}, entry))
    expect(env).toMatchObject({ ...passed, LD_LIBRARY_PATH: '/mine' })
    expect(Object.keys(ours).filter((name) => name in env)).toEqual(['LD_LIBRARY_PATH'])
    expect(env.PATH.split(':')).toEqual(expect.arrayContaining(PATH.split(':')))
    expect(env.PATH).not.toContain('/app')
  })

  test("of the user's own server is the user's, less what packaging added, and its credentials are hidden", async () => {
    const ours = {
      APPDIR: '/app',
      LD_LIBRARY_PATH: '/app/lib:/mine',
      PYTHONHOME: '/app',
      ELECTRON_RUN_AS_NODE: '1',
      TEAM: 'payments',
    }
    for (const [name, value] of Object.entries(ours)) vi.stubEnv(name, value)
    const { env, secrets } = await setUp('export GH_TOKEN=from-the-profile').launch(
      userServer({ command: 'node' }),
    )
    expect(env).toMatchObject({ TEAM: 'payments', GH_TOKEN: 'from-the-profile', LD_LIBRARY_PATH: '/mine' })
    expect(Object.keys(ours).filter((name) => name in env)).toEqual(['LD_LIBRARY_PATH', 'TEAM'])
    expect(secrets).toEqual(['from-the-profile'])
  })

  test.each([
    ['the Dock', '/usr/bin:/bin:/usr/sbin:/sbin', (home) => `${home}/tools/env`],
    ['a terminal', '/usr/bin:/bin:/opt/chosen', () => '/usr/bin/env'],
  ])('from %s finds the program that the user would', async (_, PATH, expected) => {
    const machine = setUp('export PATH="$HOME/tools:$PATH"')
    chmodSync(join(machine.folder('home/tools', { env: '' }), 'env'), 0o755)
    vi.stubEnv('PATH', PATH)
    const { command, env } = await machine.launch(userServer({ command: 'env' }))
    expect(command).toBe(expected(machine.userHome))
    expect(findProgram('env', { path: env.PATH, cwd: '/' })).toBe(command)
  })

  test('comes from a C shell too, which takes -l only as its sole flag', async () => {
    const machine = setUp()
    const script = '#!/bin/sh\n[ "$*" = -l ] || exit 1\nexport FROM_LOGIN=yes\nexec /bin/sh -s\n'
    const shell = join(machine.folder('shells', { tcsh: script }), 'tcsh')
    chmodSync(shell, 0o755)
    vi.stubEnv('SHELL', shell)
    expect((await machine.launch(userServer({ command: 'node', args: ['${FROM_LOGIN}'] }))).args).toEqual([
      'yes',
    ])
  })

  test("is filled up from the login shell's, of which no value but PATH is kept on disk", async () => {
    const machine = setUp(
      'export PATH="$HOME/tools:$PATH" API_KEY="two\nlines" HTTPS_PROXY=http://proxy.test',
    )
    const program = join(machine.folder('home/tools', { 'fake-npx': '' }), 'fake-npx')
    chmodSync(program, 0o755)
    const server = userServer({ command: 'fake-npx', args: ['${API_KEY}'] })
    expect(await machine.readiness(server)).toEqual({ status: 'works' })
    const launch = await machine.launch(server)
    expect(launch).toMatchObject({
      command: program,
      args: ['two\nlines'],
      env: { HTTPS_PROXY: 'http://proxy.test' },
    })
    expect(launch.env.PATH).toContain(`${machine.userHome}/tools`)
    expect(allText(machine.home.dir)).not.toMatch(/lines|proxy\.test/)
  })

  test('does not wait for good on a login shell that hangs', async () => {
    await expect(setUp('sleep 600').launch(userServer({ command: 'fake-npx' }))).rejects.toMatchObject({
      message: 'The program fake-npx was not found.',
      hint: expect.stringMatching(/Looked in .*\/usr\/bin/),
    })
  })
})

describe('a readiness check', () => {
  test('runs the login shell only on a miss, and remembers that', async () => {
    const machine = setUp()
    await machine.readiness(userServer({ command: 'node', args: ['${LANG}'] }))
    expect(machine.shellRuns()).toBe(0)
    for (const entry of [
      { command: 'absent' },
      { command: 'node', args: ['${ABSENT}'] },
      { command: 'absent' },
    ]) {
      expect(await machine.readiness(userServer(entry))).toMatchObject({ status: 'needs-setup' })
    }
    expect(machine.shellRuns()).toBe(1)
  })

  test.each([
    [{ command: 'node', cwd: '/no/such/folder' }, 'needs-setup', 'working folder /no/such/folder'],
    [{ command: 'node', args: ['/no/such/server.js'] }, 'broken', 'script /no/such/server.js was not found'],
    [{ command: 'node server.js' }, 'needs-setup', 'belong in `args`'],
    [{ command: '~/bin/server' }, 'needs-setup', '${HOME} in place of ~'],
    [{ url: 'http://127.0.0.1/', headers: { 'X Key': 'a' } }, 'broken', "cannot be a header's name"],
    [{ url: 'http://127.0.0.1/', headers: { 'X-Key': 'cut…' } }, 'broken', 'X-Key header holds'],
    [
      { url: 'http://127.0.0.1/', headers: { 'X-Key': '${UNSET:-a\nb}' } },
      'needs-setup',
      'X-Key header holds',
    ],
  ])('names the slip in %j', async (entry, status, cause) => {
    expect(await setUp().readiness(userServer(entry))).toMatchObject({
      status,
      reason: expect.stringContaining(cause),
    })
  })

  test('asks for a URL that the bundle left empty', async () => {
    const server = userServer({ url: 'http://127.0.0.1/' })
    expect(await setUp().readiness({ ...server, spec: { ...server.spec, url: '' } })).toMatchObject({
      status: 'needs-setup',
      reason: expect.stringContaining('a server of your own called demo'),
    })
  })

  test('holds a server back until it is approved and has its packages', async () => {
    const machine = setUp()
    const server = bundleServer(machine, {}, { command: 'node' })
    server.spec.npmInstallIn = '.'
    expect(await machine.readiness({ ...server, approved: false })).toMatchObject({
      remedy: { action: 'approve' },
    })
    expect(await machine.readiness(server)).toMatchObject({ remedy: { action: 'install-deps' } })
    mkdirSync(join(server.plugin.root, 'node_modules'))
    expect(await machine.readiness(server)).toEqual({ status: 'works' })
  })
})

describe('on Windows', () => {
  test('a program is found by PATHEXT, never without an extension nor in the working folder', () => {
    const { folder } = sandbox()
    const [path, cwd] = [
      folder('bin', { tool: '', 'tool.cmd': '', 'both.cmd': '', 'both.exe': '' }),
      folder('cwd', { 'here.exe': '' }),
    ]
    const find = (command) => findProgram(command, { path, cwd, extensions: '.COM;.EXE;.CMD' })
    expect(['tool', 'tool.cmd', 'both', 'here'].map(find)).toEqual([
      `${path}/tool.cmd`,
      `${path}/tool.cmd`,
      `${path}/both.exe`,
      undefined,
    ])
  })

  test('a .cmd shim runs through cmd.exe, where no argument can end its quotes or name a variable', () => {
    const shim = join(sandbox().folder('Program Files', { 'npx.cmd': '' }), 'npx.cmd')
    const output = execFileSync(process.execPath, [
      JITI,
      SPAWN_ON_WINDOWS,
      shim,
      'a b',
      'x" & calc',
      '%PATH%',
      'C:\\dir\\',
    ])
    const [command, args, options] = JSON.parse(output)
    expect(command).toBe('cmd.exe')
    expect(options).toMatchObject({ windowsVerbatimArguments: true, detached: false })
    expect(args.slice(-2)).toEqual([
      '/c',
      `""${shim}" "a b" "x"" & calc" "%%cd:~,%PATH%%cd:~,%" "C:\\dir\\\\""`,
    ])
  })

  test("trees are ended by the system's own programs, named by full path", () => {
    vi.stubEnv('SystemRoot', 'D:\\Win')
    expect(windowsTreeKill(42)).toEqual(['D:\\Win\\System32\\taskkill.exe', ['/pid', '42', '/T', '/F']])
  })
})
