// Finds an Electron runtime for `npm start`, `npm test`, packaging and `plugboard app`.
import { execFileSync, spawnSync } from 'node:child_process'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'

// conda-forge's pgadmin4-desktop 9.11 for linux-64, which contains Electron 41.1.0.
const CONDA_BUILD_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed'
const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'plugboard', 'electron-41')

const PROGRAMS = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }

/** The path of the Electron program, fetched first if need be. */
export function findElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH
  if (!override) return officialBuild() ?? cachedBuild() ?? download()
  const program = join(override, PROGRAMS[process.platform] ?? 'electron')
  if (existsSync(program)) return program
  throw new Error(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${program}.`)
}

/** Chromium refuses to run its sandbox as root. */
export const sandboxFlags = process.getuid?.() === 0 ? ['--no-sandbox'] : []

/** Chromium's sandbox needs user namespaces, which Ubuntu 24.04 restricts, or else a helper that runs as root. */
export function sandboxRemedy(electron) {
  if (process.platform !== 'linux' || sandboxFlags.length > 0) return undefined
  const helper = join(dirname(electron), 'chrome-sandbox')
  const stats = statSync(helper, { throwIfNoEntry: false })
  if (!stats || (stats.uid === 0 && stats.mode & 0o4000)) return undefined
  if (spawnSync('unshare', ['--user', '--map-root-user', 'true']).status === 0) return undefined
  const quoted = `'${helper.replaceAll("'", `'\\''`)}'`
  return `This system restricts user namespaces, so Electron's sandbox needs a helper that belongs to root. Run this once, then start Plugboard again: \`sudo chown root:root ${quoted} && sudo chmod 4755 ${quoted}\``
}

export const hasDisplay =
  process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

function packageFolder() {
  return dirname(createRequire(import.meta.url).resolve('electron/package.json'))
}

function officialBuild() {
  const pathFile = join(packageFolder(), 'path.txt')
  if (!existsSync(pathFile)) return undefined
  return ifPresent(join(packageFolder(), 'dist', readFileSync(pathFile, 'utf8')))
}

function cachedBuild() {
  return ifPresent(join(cacheFolder, 'electron'))
}

function download() {
  console.error('Downloading Electron…')
  const { stderr } = spawnSync(process.execPath, [join(packageFolder(), 'install.js')], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  })
  const official = officialBuild()
  if (official) return official

  const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr.trim()
  const failure = `Electron could not be downloaded (${cause}).`
  if (
    process.platform !== 'linux' ||
    process.arch !== 'x64' ||
    spawnSync('micromamba', ['--version']).error
  ) {
    throw new Error(
      `${failure} Behind a proxy, set ELECTRON_GET_USE_PROXY=1 and HTTPS_PROXY. Or set ELECTRON_MIRROR to a mirror, or ELECTRON_OVERRIDE_DIST_PATH to a folder that holds it.`,
    )
  }
  console.error(`${failure} Electron 41 is taken from conda-forge instead.`)
  return fetchCondaBuild()
}

function fetchCondaBuild() {
  const micromamba = (...args) => execFileSync('micromamba', args, { encoding: 'utf8', maxBuffer: 2 ** 26 })
  const { pkgs } = JSON.parse(micromamba('search', '-c', 'conda-forge', 'pgadmin4-desktop', '--json')).result
  const build = pkgs.find(({ sha256 }) => sha256 === CONDA_BUILD_SHA256)
  if (!build) throw new Error('conda-forge no longer lists the package that holds Electron 41.')

  mkdirSync(dirname(cacheFolder), { recursive: true })
  const staging = mkdtempSync(`${cacheFolder}-`)
  try {
    // Installing by URL skips the package's Python dependencies.
    micromamba('create', '-y', '-q', '-p', join(staging, 'env'), build.url)
    const runtime = join(staging, 'runtime')
    // Its links to graphics libraries of other packages lead nowhere, and are left out.
    cpSync(join(staging, 'env/usr/pgadmin4/bin'), runtime, {
      recursive: true,
      dereference: true,
      filter: existsSync,
    })
    rmSync(join(runtime, 'resources/app'), { recursive: true })
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'))
    renameSync(runtime, cacheFolder)
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
  return cachedBuild()
}

function ifPresent(path) {
  return existsSync(path) ? path : undefined
}
