import { delimiter } from 'node:path'
import { isInside } from '../../base/paths'
import type { Home } from '../../store/home'
import { HIT_MS, loginShellFacts, loginShellValues } from './login-shell'

const ALLOWED_NAMES = [
  // Home, locale and temp
  'HOME USER LOGNAME SHELL TERM LANG LANGUAGE LC_[A-Z]+ TZ TMPDIR TEMP TMP XDG_[A-Z_]+',
  // Display and session
  'DISPLAY WAYLAND_DISPLAY XAUTHORITY DBUS_SESSION_BUS_ADDRESS',
  // Proxies and certificates
  '(HTTPS?|ALL|NO)_PROXY NODE_USE_ENV_PROXY NODE_EXTRA_CA_CERTS SSL_CERT_(FILE|DIR) (REQUESTS|CURL)_CA_BUNDLE',
  // Toolchains. Python's and the linker's search paths are left out: a packaged app sets its own.
  '(JAVA|CARGO|RUSTUP|VOLTA|PNPM|PIPX|GEM|ANDROID)_HOME GO(PATH|ROOT|BIN|PROXY) (DOTNET|PYENV|RBENV)_ROOT',
  '(NVM|FNM|DENO|SDKMAN|DEVELOPER|ASDF|ASDF_DATA|MISE_DATA|UV_CACHE|UV_TOOL)_DIR BUN_INSTALL CONDA_PREFIX',
  'NPM_CONFIG_(REGISTRY|CACHE|PREFIX|CAFILE) (PIP|UV)_INDEX_URL UV_DEFAULT_INDEX DOCKER_(HOST|CONTEXT|CONFIG)',
  // Windows
  '(LOCAL)?APPDATA HOME(DRIVE|PATH) USER(NAME|PROFILE) SYSTEM(DRIVE|ROOT) WINDIR COMSPEC PATHEXT',
  'PROGRAM(DATA|W6432|FILES|FILES\\(X86\\)) PROCESSOR_ARCHITECTURE',
]
const ALLOWED = new RegExp(`^(${ALLOWED_NAMES.join(' ').replaceAll(' ', '|')})$`, 'i')

/** What every child gets: an allow-list of our environment, filled up from the login shell's. */
export async function childEnvironment(home: Home): Promise<Record<string, string>> {
  const { path } = await loginShellFacts(home, HIT_MS)
  return { ...(await userVariables(home, ALLOWED)), PATH: searchPath(path) }
}

/** The variables of these names in our environment, else in the login shell's. */
export async function userVariables(home: Home, names: RegExp): Promise<Record<string, string>> {
  const shell = await loginShellFacts(home, HIT_MS)
  const lacksSome = shell.names.some((name) => names.test(name) && !(name in process.env))
  const known = { ...(lacksSome && (await loginShellValues(home, HIT_MS))), ...process.env }
  return Object.fromEntries(Object.entries(known).filter(([name]) => names.test(name)) as [string, string][])
}

/** Our PATH with the login shell's added, less the folders of an AppImage that we run from. */
export function searchPath(shellPath = ''): string {
  const { PATH = '', APPDIR } = process.env
  const folders = new Set([...PATH.split(delimiter), ...shellPath.split(delimiter)])
  return [...folders].filter((folder) => folder && !(APPDIR && isInside(APPDIR, folder))).join(delimiter)
}
