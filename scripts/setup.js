// What a fresh clone on a fresh machine needs before it can build and open the app.
import { spawnSync } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const project = join(import.meta.dirname, '..')

/** Runs a command in the project's folder, and returns its exit code. */
export function attempt(command, args, env = {}) {
  const options = { cwd: project, stdio: 'inherit', env: { ...process.env, ...env } }
  // On Windows these two are `.cmd` files, which only a shell starts, and it splits words at spaces.
  const { status, error } =
    process.platform === 'win32' && /^np[mx]$/.test(command)
      ? spawnSync([command, ...args.map((arg) => `"${arg}"`)].join(' '), { ...options, shell: true })
      : spawnSync(command, args, options)
  if (error) console.error(`${command} could not be started: ${error.message}`)
  return status ?? 1
}

/** Like `attempt`, but ends this script where the command fails. */
export function run(command, args, env) {
  const status = attempt(command, args, env)
  if (status !== 0) process.exit(status)
}

export function installDependencies() {
  const changedAt = (file) => statSync(join(project, file), { throwIfNoEntry: false })?.mtimeMs ?? 0
  if (changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json')) return
  // `npm install -g` passes its own mode on to the scripts of a git dependency.
  run('npm', ['ci', '--ignore-scripts', '--include=dev', '--global=false', '--prefix=.', '--loglevel=error'])
}

const ELECTRON_LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxss1', 'libxtst6']

export function installElectronLibraries(electron) {
  if (process.platform !== 'linux') return
  if (spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout?.includes('not found')) {
    installSystemPackages(ELECTRON_LIBRARIES)
  }
}

/** Takes a map from each program to the Debian package that has it. */
export function installPrograms(packages) {
  if (process.platform !== 'linux') return
  // Tests clear their environment, and look only in the system's folders.
  const isMissing = (program) =>
    !['/usr/bin', '/bin', '/usr/sbin', '/sbin'].some((folder) => existsSync(join(folder, program)))
  const missing = Object.keys(packages).filter(isMissing)
  if (missing.length > 0) installSystemPackages(missing.map((program) => packages[program]))
}

function installSystemPackages(names) {
  if (!existsSync('/usr/bin/apt-get')) {
    console.error(
      `Install your system's equivalents of these Debian packages, then try again: ${names.join(' ')}`,
    )
    process.exit(1)
  }
  console.error(`Installing system packages: ${names.join(' ')}`)
  const [command, ...apt] = [
    ...(process.getuid() === 0 ? [] : ['sudo']),
    'env',
    'DEBIAN_FRONTEND=noninteractive',
    'apt-get',
  ]
  run(command, [...apt, 'update', '-qq'])
  run(command, [...apt, 'install', '-y', '-qq', '--no-install-recommends', ...names])
}
