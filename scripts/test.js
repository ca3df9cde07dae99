import { findElectron, hasDisplay } from './electron-runtime.js'
import { installDependencies, installElectronLibraries, installPrograms, run } from './setup.js'
import { AGENT_NAMES, fillNpmCache, installAgent, installWindowsPackages } from './test-programs.js'

const canUseWine = process.platform === 'linux' && process.arch === 'x64'

installDependencies()
installElectronLibraries(findElectron())
installPrograms({
  clangd: 'clangd',
  git: 'git',
  ip: 'iproute2',
  jq: 'jq',
  python3: 'python3',
  rg: 'ripgrep',
  ps: 'procps',
  xwininfo: 'x11-utils',
  'dbus-daemon': 'dbus',
  'gnome-keyring-daemon': 'gnome-keyring',
  ...(canUseWine && { wine: 'wine' }),
  ...(!hasDisplay && { Xvfb: 'xvfb', xauth: 'xauth' }),
})
if (process.platform === 'linux') {
  AGENT_NAMES.forEach(installAgent)
  fillNpmCache()
}
if (canUseWine) installWindowsPackages()

for (const script of ['lint', 'typecheck', 'layers', 'build', 'test:unit']) run('npm', ['run', script])
if (process.platform === 'linux') run('npm', ['run', 'test:conformance'])

const windowTests = ['npm', 'run', 'test:window']
const virtualDisplay = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1440x900x24']
const [command, ...args] = hasDisplay ? windowTests : [...virtualDisplay, ...windowTests]
run(command, args)
