import { delimiter, isAbsolute } from 'node:path'
import { isInside } from '../base'
import { HIT_MS, loginShellFacts, NETWORK_VARIABLES, userVariables } from '../environment'
import type { Home } from '../store'

const ALLOWED_NAMES = [
  // Home, locale and temp
  'HOME USER LOGNAME SHELL TERM LANG LANGUAGE LC_[A-Z]+ TZ TMPDIR TEMP TMP XDG_[A-Z_]+',
  // Display and session
  'DISPLAY WAYLAND_DISPLAY XAUTHORITY DBUS_SESSION_BUS_ADDRESS',
  // Proxies and certificates
  ...NETWORK_VARIABLES,
  'NODE_USE_ENV_PROXY (REQUESTS|CURL)_CA_BUNDLE',
  // Toolchains. Python's and the linker's search paths are left out: a packaged app sets its own.
  '(JAVA|CARGO|RUSTUP|VOLTA|PNPM|PIPX|GEM|ANDROID)_HOME GO(PATH|ROOT|BIN|PROXY) (DOTNET|PYENV|RBENV)_ROOT',
  '(NVM|FNM|DENO|SDKMAN|DEVELOPER|ASDF|ASDF_DATA|MISE_DATA|UV_CACHE|UV_TOOL)_DIR BUN_INSTALL CONDA_PREFIX',
  'NPM_CONFIG_(REGISTRY|CACHE|PREFIX|CAFILE|USERCONFIG|(HTTPS_|NO)?PROXY) (PIP|UV)_INDEX_URL UV_DEFAULT_INDEX DOCKER_(HOST|CONTEXT|CONFIG)',
  // Which account, cluster or project to act on. They name credentials, but hold none.
  'AWS_(DEFAULT_)?(PROFILE|REGION) AWS_(CONFIG|SHARED_CREDENTIALS)_FILE AWS_(CA_BUNDLE|ENDPOINT_URL\\w*|SDK_LOAD_CONFIG)',
  'KUBECONFIG HELM_(KUBECONTEXT|NAMESPACE) GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_(QUOTA_)?PROJECT|CLOUD_(LOCATION|REGION))',
  'GCLOUD_PROJECT CLOUDSDK_(CONFIG|ACTIVE_CONFIG_NAME|CORE_(PROJECT|ACCOUNT)|COMPUTE_(REGION|ZONE))',
  '(AZURE|ARM)_(CONFIG_DIR|(SUBSCRIPTION|TENANT)_ID) GH_(HOST|CONFIG_DIR) GITLAB_HOST CLOUDFLARE_ACCOUNT_ID',
  'DATABRICKS_(HOST|CONFIG_(PROFILE|FILE)) OCI_CLI_(PROFILE|CONFIG_FILE) VAULT_(ADDR|NAMESPACE) TF_WORKSPACE',
  // Windows
  '(LOCAL)?APPDATA HOME(DRIVE|PATH) USER(NAME|PROFILE) SYSTEM(DRIVE|ROOT) WINDIR COMSPEC PATHEXT',
  'PROGRAM(DATA|W6432|FILES|FILES\\(X86\\)) PROCESSOR_ARCHITECTURE',
]
const ALLOWED = new RegExp(`^(${ALLOWED_NAMES.join(' ').replaceAll(' ', '|')})$`, 'i')

/** These describe one process, or the way that Plugboard was packaged and started. */
const NOT_THE_USERS = /^(_|(OLD)?PWD|SHLVL|ELECTRON_\w+|APP(DIR|IMAGE)|ARGV0|OWD|NODE_CHANNEL_\w+)$/

/** What the user's own servers get: all that they had when an agent started them from a terminal. */
export async function userEnvironment(home: Home): Promise<Record<string, string>> {
  const { path } = await loginShellFacts(home, HIT_MS)
  const variables = await userVariables(home, {
    test: (name) => !NOT_THE_USERS.test(name) && !/^path$/i.test(name),
  })
  const kept = Object.entries(variables).flatMap(([name, value]) => {
    const rest = withoutAppImage(value.split(delimiter))
    return rest.length > 0 ? [[name, rest.join(delimiter)] as const] : []
  })
  return { ...Object.fromEntries(kept), PATH: searchPath(path) }
}

/** What a plugin's child gets: an allow-list of our environment, filled up from the login shell's. */
export async function childEnvironment(home: Home): Promise<Record<string, string>> {
  const { path } = await loginShellFacts(home, HIT_MS)
  return { ...(await userVariables(home, ALLOWED)), PATH: searchPath(path) }
}

/** What launchd, and a Linux session that reads no profile, give an app. */
const SYSTEM_FOLDER = /^((\/usr(\/local)?)?\/(s?bin|games)|\/snap\/bin)$/

/** Whether our PATH is only the system's, as from the Dock. It then says nothing of what the user prefers. */
export const hasBarePath = (): boolean => ourFolders().every((folder) => SYSTEM_FOLDER.test(folder))

/** Our PATH and the login shell's. Ours goes first, unless it is bare. */
export function searchPath(shellPath = ''): string {
  const lists = [ourFolders(), shellPath.split(delimiter).filter(Boolean)]
  return [...new Set((hasBarePath() ? lists.reverse() : lists).flat())].join(delimiter)
}

const ourFolders = (): string[] => withoutAppImage((process.env.PATH ?? '').split(delimiter).filter(Boolean))

function withoutAppImage(folders: string[]): string[] {
  const { APPDIR } = process.env
  return folders.filter((folder) => !(APPDIR && isAbsolute(folder) && isInside(APPDIR, folder)))
}
