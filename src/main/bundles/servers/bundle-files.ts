import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { PlugboardError } from '../../base'
import type { Tree } from '../folder/tree'
import type { Program } from '../model'
import { ROOT_VARIABLES } from '../placeholders'

const ROOT_NAMES = [...ROOT_VARIABLES, '__dirname'].join('|')
/** A root placeholder at the start of a word, or of the value of `--option=`. */
const FROM_ROOT = new RegExp(String.raw`^(?:--?[\w-]+=)?\$\{(?:${ROOT_NAMES})(?::-[^}]*)?\}(?=[/\\]|$)`)
const SCRIPT = /\.([cm]?[jt]s|py|rb|sh|php|jar)$/
const INTERPRETER = /^(node|bun|deno|tsx|python[\d.]*|ruby|bash|sh)$/
/** After one of these, a relative path is no script in the working folder. */
const OTHER_MEANING = /^(-[cme]|x|--cwd|--eval)(=|$)/
/** Where a workspace keeps its own tools, which a server may mean to start. */
const WORKSPACE_TOOL = /^(\.\/)?(node_modules|vendor|\.?venv)\//
const USES_NODE_MODULES = /^(node|npm|bun|tsx)$|\.([cm]?[jt]s|sh)$|node_modules/
const LOCKFILES = ['package-lock.json', 'npm-shrinkwrap.json']

/**
 * Notes a lockfile whose packages the server lacks. Throws where a file that it starts from is missing,
 * or a path leaves the bundle. Such files are looked for in `checked`, by default the whole program.
 */
export function withBundleFiles<T extends Program>(tree: Tree, program: T, checked: Program = program): T {
  const named = [checked.command, ...checked.args].flatMap((word) => fromRoot(word) ?? [])
  const needed = [...startsFrom(tree, checked), ...named.filter((path) => SCRIPT.test(path))]
  const paths = [...needed, ...named]
  const fault = paths.map((path) => tree.find(path)?.fault).find(Boolean)
  if (fault) throw fault

  const usesNode = [program.command, ...program.args].some((word) => USES_NODE_MODULES.test(word))
  const npmInstallIn = usesNode
    ? paths.map((path) => uninstalledPackage(tree, path)).find(Boolean)
    : undefined
  const missing = needed.find(
    (path) => !exists(tree, path) && !(npmInstallIn && path.includes('node_modules/')),
  )
  if (missing)
    throw new PlugboardError('missing-file', `It starts from ${missing}, which is not in the plugin.`)
  return npmInstallIn ? { ...program, npmInstallIn } : program
}

/** The bundle's paths for the program, its script and its working folder, as far as they are in it. */
function startsFrom(tree: Tree, { command, args, cwd }: Program): string[] {
  const workingFolder = cwd === undefined ? '.' : (fromRoot(cwd) ?? below('.', cwd))
  const inBundle = (word: string | undefined): string | undefined => {
    if (!word || !workingFolder) return undefined
    const paths = [below(workingFolder, word), below('.', word)]
    const found = paths.find((path) => path && exists(tree, path))
    return found ?? (cwd === undefined && WORKSPACE_TOOL.test(word) ? undefined : paths[0])
  }
  const runsScript = INTERPRETER.test(command) && !args.some((arg) => OTHER_MEANING.test(arg))
  const script = runsScript ? args.find((arg) => SCRIPT.test(arg) && !arg.startsWith('-')) : undefined
  const program =
    fromRoot(command) ?? (command.includes('/') && !command.includes(' ') ? inBundle(command) : undefined)
  return [program, inBundle(script), cwd && workingFolder].filter((path) => path !== undefined)
}

function fromRoot(word: string): string | undefined {
  const path = word.replace(FROM_ROOT, '.')
  return path === word ? undefined : below('.', path)
}

/** Undefined for what is absolute, a URL, or known only at launch. */
function below(base: string, path: string): string | undefined {
  return /^[/\\~]|[:$]/.test(path) ? undefined : posix.join(base, path.replaceAll('\\', '/'))
}

/** The disk decides on letter case, as it will at launch. Windows supplies the suffix of a program. */
function exists(tree: Tree, path: string): boolean {
  return ['', '.exe', '.cmd'].some((suffix) => existsSync(join(tree.root.location, path + suffix)))
}

/** The nearest folder at or above `path` with a lockfile, unless its packages are there. */
function uninstalledPackage(tree: Tree, path: string): string | undefined {
  const names = path.split('/', 64)
  for (let depth = names.length; depth >= 0; depth--) {
    const folder = tree.find(names.slice(0, depth).join('/'))
    if (!folder?.isFolder) continue
    if (tree.child(folder, 'node_modules')) return undefined
    if (LOCKFILES.some((name) => tree.child(folder, name))) return folder.path
  }
  return undefined
}
