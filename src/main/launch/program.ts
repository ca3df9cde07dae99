import { existsSync, mkdirSync } from 'node:fs'
import { isAbsolute, join, relative, resolve } from 'node:path'
import { isInside, PlugboardError, redactText } from '../base'
import {
  DATA_VARIABLES,
  PROJECT_VARIABLES,
  ROOT_VARIABLES,
  type LspServer,
  type StdioServer,
} from '../bundles'
import { HIT_MS, loginShellFacts, MISS_MS } from '../environment'
import {
  childEnvironment,
  findProgram,
  hasBarePath,
  isPathLike,
  searchPath,
  userEnvironment,
  type ChildCommand,
} from '../processes'
import { isAsPublished, type Effective, type PluginContext } from '../settings'
import { resolveInBundle, type Invocation } from './bundle-paths'
import { SetupNeeded } from './errors'
import { UNREAD, type LaunchContext } from './look-up'
import { countProgramArguments, SCRIPT_FILE } from './runners'
import { inheritedSecrets, secretArguments, secretParts, secretsOfSetting, urlSecrets } from './secret-parts'
import { UntrustedProject } from './untrusted'
import { valuesFor } from './values'

export interface ProgramLaunch extends ChildCommand {
  /** To be hidden wherever the program's output is shown. */
  secrets: string[]
  /** Fills placeholders in the entry's other fields. */
  fill: (text: string) => string
}

/** What people write who expect a shell. */
const SLIPS: [RegExp, string][] = [
  [/^~/, ' Write ${HOME} in place of ~.'],
  [/^[\w.-]+ /, ' Its arguments belong in `args`.'],
]

type Server = Effective<StdioServer | LspServer>

export async function resolveProgram(server: Server, context: LaunchContext): Promise<ProgramLaunch> {
  const { spec, plugin } = server
  requireDependencies(server)
  const { places, fill, fillArgument, secrets } = await valuesFor(server, context)
  const isStrict = 'strictPlaceholders' in spec && spec.strictPlaceholders
  const written: Invocation = {
    command: isStrict ? spec.command : fill(spec.command),
    args: spec.args.flatMap(fillArgument),
    cwd: (spec.cwd && fill(spec.cwd)) || undefined,
  }
  const invocation = plugin ? resolveInBundle(plugin.root, written, places.project) : written
  const cwd = resolve(places.project, invocation.cwd ?? '.')

  const forwarded = (spec.forwardEnv ?? []).map((name) => [name, fill(`\${${name}:-}`)] as const)
  const declared = Object.fromEntries([
    ...forwarded.filter(([, value]) => value),
    ...Object.entries(spec.env).map(([name, value]) => [name, fill(value)] as const),
  ])
  const hidden = secretParts([...secrets, ...secretsInEntry(server, invocation, declared)])

  const untrusted =
    server.project?.trusted === false ? new UntrustedProject(context.home, server.project, server) : undefined
  const search = { cwd, path: declared.PATH }
  const command = await locate(invocation.command, search, context, untrusted)
  if (!command && untrusted && (await locate(invocation.command, search, context)))
    throw untrusted.waits(invocation.command)
  if (!command)
    throw notFound(server, invocation.command, await pathsSearched(declared.PATH, context), hidden)
  untrusted?.refuseItsCode({ ...invocation, env: declared, cwd })
  if (context.dry) requireScript(invocation, [places.project, plugin?.dataDir], plugin?.root)
  // Without a workspace, a status check cannot know what a relative folder will mean.
  const isKnown =
    !cwd.includes(UNREAD) && !(context.dry && !context.workspace && isInside(places.project, cwd))
  const isMadeHere = cwd === places.project || (plugin && isInside(plugin.dataDir, cwd))
  if (isKnown && !isMadeHere && !existsSync(cwd)) {
    throw new PlugboardError('needs-setup', redactText(`Its working folder ${cwd} does not exist.`, hidden))
  }
  if (context.dry) return { command, args: invocation.args, cwd, env: declared, secrets: hidden, fill }

  for (const folder of [plugin?.dataDir, places.project, cwd]) {
    if (folder && folder !== context.workspace) mkdirSync(folder, { recursive: true, mode: 0o700 })
  }
  // An entry of the user's that runs a plugin's files is still the plugin's code.
  const isOwn = server.layer === 'user' && !plugin
  const inherited = await (isOwn ? userEnvironment : childEnvironment)(context.home)
  hidden.push(...inheritedSecrets(inherited))
  const env = {
    ...inherited,
    ...placeVariables(plugin, places.project),
    ...declared,
  }
  const launch = { command, args: invocation.args, cwd, env }
  return { ...(untrusted?.startOutside(launch) ?? launch), secrets: hidden, fill }
}

/** What a publisher wrote is no secret, but what its placeholders stood for may be. */
function secretsInEntry(
  server: Server,
  { command, args }: Invocation,
  env: Record<string, string>,
): string[] {
  const { spec } = server
  const published = isAsPublished(server) ? [spec.command, ...spec.args, ...Object.values(spec.env)] : []
  const found = [
    ...Object.entries(env).flatMap(([name, value]) => secretsOfSetting(name, value)),
    ...secretArguments([command, ...args]),
  ]
  return [
    ...found.filter((secret) => !published.some((text) => text.includes(secret))),
    ...[...args, ...Object.values(env)].flatMap(urlSecrets),
  ]
}

/** The root, data and project folders under every vendor's names. */
export function placeVariables(
  plugin: PluginContext | undefined,
  workspace?: string,
): Record<string, string> {
  const named = (names: string[], value?: string): [string, string][] =>
    value ? names.map((name) => [name, value]) : []
  return Object.fromEntries([
    ...named(ROOT_VARIABLES, plugin?.root),
    ...named(DATA_VARIABLES, plugin?.dataDir),
    ...named(PROJECT_VARIABLES, workspace),
  ])
}

function requireDependencies({ spec: { npmInstallIn }, plugin }: Server): void {
  if (!plugin || npmInstallIn === undefined || existsSync(join(plugin.root, npmInstallIn, 'node_modules')))
    return
  throw new SetupNeeded(
    { action: 'install-deps' },
    'Its npm packages are not installed.',
    `Run \`plugboard plugins approve ${plugin.id} --install-deps\`.`,
  )
}

/** A script in a folder that changes, the project's or the data folder, may be there at the next start. */
function requireScript({ command, args }: Invocation, changing: (string | undefined)[], root?: string): void {
  const script = args[countProgramArguments(command, args) - 1] ?? ''
  if (!isAbsolute(script) || !SCRIPT_FILE.test(script) || /\s\/|\0/.test(script) || existsSync(script)) return
  if (changing.some((folder) => folder && isInside(folder, script))) return
  const shown = root && isInside(root, script) ? relative(root, script) : script
  throw new PlugboardError('missing-file', `Its script ${shown} was not found.`)
}

async function locate(
  command: string,
  { cwd, path }: { cwd: string; path?: string },
  { home, dry, workspace }: LaunchContext,
  untrusted?: UntrustedProject,
): Promise<string | undefined> {
  const needsWorkspace =
    !workspace &&
    isPathLike(command) &&
    isInside(cwd, resolve(cwd, command)) &&
    !isAbsolute(command) &&
    command[0] !== '~'
  if (dry && (needsWorkspace || `${command}${path}`.includes(UNREAD))) return command
  const findIn = (folders: string): string | undefined =>
    findProgram(command, { cwd, path: untrusted?.withoutIts(folders) ?? folders })
  if (path !== undefined || isPathLike(command)) return findIn(path ?? '')
  // A status check asks only whether there is one, which spares it the login shell.
  const found = dry || !hasBarePath() ? findIn(searchPath()) : undefined
  if (found) return found
  const inShellPath = async (maxAgeMs: number): Promise<string | undefined> =>
    findIn(searchPath((await loginShellFacts(home, maxAgeMs)).path))
  return (await inShellPath(HIT_MS)) ?? inShellPath(dry ? MISS_MS : 0)
}

async function pathsSearched(declared: string | undefined, { home, dry }: LaunchContext): Promise<string> {
  return declared ?? searchPath(dry ? '' : (await loginShellFacts(home, HIT_MS)).path)
}

function notFound({ plugin }: Server, command: string, searched: string, secrets: string[]): PlugboardError {
  const fault = isPathLike(command) && existsSync(command) ? 'is not executable' : 'was not found'
  if (plugin && isAbsolute(command) && isInside(plugin.root, command)) {
    return new PlugboardError(
      'missing-file',
      `The plugin's program ${relative(plugin.root, command)} ${fault}.`,
    )
  }
  const program = redactText(command, secrets)
  const slip = SLIPS.find(([pattern]) => pattern.test(command))?.[1] ?? ''
  const hint = isPathLike(command) ? 'Install it, or correct the path.' : `Install it. Looked in ${searched}`
  const message = `The program ${program} ${fault}.${slip}`
  return new SetupNeeded({ action: 'install-program', program }, message, slip ? undefined : hint)
}
