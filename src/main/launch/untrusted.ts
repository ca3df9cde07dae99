import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { splitCommandLine } from '../../shared/command-line'
import { ifExists, isInside } from '../base'
import { PROJECT_VARIABLES, type LspServer, type StdioServer } from '../bundles'
import type { ChildCommand } from '../processes'
import type { Effective, ProjectTrust } from '../settings'
import type { Home } from '../store'
import { SetupNeeded, trustHint } from './errors'
import {
  countProgramArguments,
  launcherStartsRunner,
  looksInWorkingFolder,
  SCRIPT_FILE,
  scriptStartsRunner,
  splitFlag,
} from './runners'

/** Variables that tell an interpreter where to find code. */
const CODE_VARIABLE = /^(PATH|PYTHON(PATH|HOME)|NODE_(PATH|OPTIONS)|CLASSPATH|RUBYLIB|PERL5LIB|VIRTUAL_ENV)$/i
/** Language servers that run a project's build files, macros or plugins as soon as they open it. */
const BUILDS_PROJECT =
  /\b(rust-analyzer|jdtls|metals|kotlin-(lsp|language-server)|csharp-ls|omnisharp|sourcekit-lsp|ruby-lsp|elixir-ls|haskell-language-server)\b/i
const DOTTED = /^\.\.?([\\/]|$)/
const LARGEST_WRAPPER = 64 * 1024

// npm has chosen the package and made its PATH by the time that it starts this.
const INTO_PROJECT = `#!/bin/sh
[ "$npm_lifecycle_event" = npx ] && [ . -ef "$PLUGBOARD_STARTED_IN" ] && cd "$PLUGBOARD_PROJECT"
exec /bin/sh "$@"
`

/** Where a server runs that has no project, or may not start in its own. */
export const emptyFolder = (home: Home): string => join(home.dir, 'no-workspace')

/** A project that a server may work on, but whose files must not choose the server's program. */
export class UntrustedProject {
  constructor(
    private readonly home: Home,
    private readonly project: ProjectTrust,
    private readonly server: Effective<StdioServer | LspServer>,
  ) {}

  /** A search path without the project's folders, and without those that depend on the working folder. */
  withoutIts(path: string): string {
    return path
      .split(delimiter)
      .filter((folder) => isAbsolute(folder) && !this.owns(folder))
      .join(delimiter)
  }

  /** Throws where the entry names code of the project's, or a language server that would run some. */
  refuseItsCode({ command, args, env, cwd }: ChildCommand): void {
    const { spec } = this.server
    if (!('transport' in spec) && BUILDS_PROJECT.test([basename(command), ...spec.args].join(' ')))
      throw this.waits('build files')
    const programCount = countProgramArguments(command, args)
    const isCode = (word: string, index: number): boolean =>
      index < programCount || (programCount > 0 && SCRIPT_FILE.test(word))
    const inLine = (word: string): string[] => [word, ...splitCommandLine(word.replace(/[;&|()]/g, ' '))]
    const words = [
      command,
      ...args.filter(isCode).flatMap(inLine),
      ...Object.entries(env).flatMap(([name, value]) =>
        CODE_VARIABLE.test(name) ? value.split(delimiter).flatMap(inLine) : [],
      ),
    ]
    for (const [, word] of words.map(splitFlag)) {
      const path = resolve(cwd, word)
      const isPath = isAbsolute(word) || DOTTED.test(word) || sizeOfFile(path) !== undefined
      if (isPath && this.owns(path)) throw this.waits(relative(this.project.folder, path) || 'code')
      if (PROJECT_VARIABLES.some((name) => word.includes(name))) throw this.waits('code')
    }
  }

  /** Starts a runner in an empty folder, from which paths into the project still lead there. */
  startOutside(launch: ChildCommand): ChildCommand {
    const { command, args, cwd } = launch
    const env = Object.fromEntries(
      Object.entries(launch.env).map(([name, value]) => [
        name,
        /PATH$/i.test(name) && CODE_VARIABLE.test(name) ? this.withoutIts(value) : value,
      ]),
    )
    const programCount = countProgramArguments(command, args)
    const script = args[programCount - 1] ?? command
    if (!this.holds(cwd) || !(looksInWorkingFolder(command, args) || isWrapper(script)))
      return { ...launch, env }

    const anchored = (word: string, index: number): string => {
      const [flag, value] = splitFlag(word)
      const isPath = DOTTED.test(value) || (/[./\\]/.test(value) && existsSync(resolve(cwd, value)))
      return index >= programCount && isPath ? flag + resolve(cwd, value) : word
    }
    for (const [name, value] of Object.entries(this.server.spec.env))
      if (DOTTED.test(value)) env[name] = resolve(cwd, env[name]!)
    const outside = emptyFolder(this.home)
    mkdirSync(outside, { recursive: true, mode: 0o700 })
    return { command, args: args.map(anchored), env: { ...env, ...this.npmMovesInto(cwd) }, cwd: outside }
  }

  waits(what: string): SetupNeeded {
    return new SetupNeeded(
      { action: 'trust', workspace: this.project.workspace },
      `It runs this project's ${what}, so it waits until you trust the project.`,
      trustHint(this.project.workspace),
    )
  }

  /** Many `npx` servers take the working folder for the project, so they are moved there once they are chosen. */
  private npmMovesInto(cwd: string): Record<string, string> {
    if (process.platform === 'win32') return {}
    const shell = join(this.home.dir, 'cache', 'into-project.sh')
    mkdirSync(dirname(shell), { recursive: true, mode: 0o700 })
    if (ifExists(() => readFileSync(shell, 'utf8')) !== INTO_PROJECT)
      writeFileSync(shell, INTO_PROJECT, { mode: 0o700 })
    return {
      npm_config_script_shell: shell,
      PLUGBOARD_STARTED_IN: emptyFolder(this.home),
      PLUGBOARD_PROJECT: cwd,
    }
  }

  private holds(path: string): boolean {
    const ours = [this.home.dir, this.server.plugin?.root]
    const isOurs = ours.some((root) => root && !isInside(root, this.project.folder) && isInside(root, path))
    return isInside(this.project.folder, path) && !isOurs
  }

  /** A full path that the entry spells out is its author's choice, whichever project is open. */
  private owns(path: string): boolean {
    const { spec, plugin } = this.server
    const isLinkedHere = plugin && isInside(this.project.folder, plugin.root) && isInside(plugin.root, path)
    const written = [spec.command, ...spec.args, spec.cwd ?? '', ...Object.values(spec.env)]
    const isSpelled =
      written.some((word) => word.includes(path)) || (isAbsolute(spec.cwd ?? '') && isInside(spec.cwd!, path))
    return this.holds(path) && !isLinkedHere && !isSpelled
  }
}

function sizeOfFile(path: string): number | undefined {
  try {
    const stats = statSync(path)
    return stats.isFile() ? stats.size : undefined
  } catch {
    // Most words are no paths at all.
    return undefined
  }
}

function isWrapper(file: string | undefined): boolean {
  if (!file || (sizeOfFile(file) ?? Infinity) > LARGEST_WRAPPER) return false
  const text = readFileSync(file, 'latin1')
  const isShellScript = /^#!.*sh\b/.test(text) || /\.(sh|cmd|bat|ps1)$/i.test(file)
  return isShellScript ? scriptStartsRunner(text) : launcherStartsRunner(text)
}
