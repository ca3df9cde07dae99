import { findElectron, hasDisplay } from './electron-runtime.js'
import { installDependencies, installElectronLibraries, installPrograms, run } from './setup.js'

installDependencies()
installElectronLibraries(findElectron())
installPrograms({
  clangd: 'clangd',
  git: 'git',
  ip: 'iproute2',
  ps: 'procps',
  xwininfo: 'x11-utils',
  'dbus-daemon': 'dbus',
  'gnome-keyring-daemon': 'gnome-keyring',
  ...(!hasDisplay && { Xvfb: 'xvfb', xauth: 'xauth' }),
})

for (const script of ['lint', 'typecheck', 'layers', 'build', 'test:unit']) run('npm', ['run', script])

const windowTests = ['npm', 'run', 'test:window']
const virtualDisplay = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1440x900x24']
const [command, ...args] = hasDisplay ? windowTests : [...virtualDisplay, ...windowTests]
run(command, args)
