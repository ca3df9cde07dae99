import { basename, isAbsolute } from 'node:path'

// How a command line chooses the code that it runs.

const named = (names: string): RegExp => new RegExp(`^(${names.replaceAll(' ', '|')})$`)

/** These run the script that they are given, and look in the working folder for anything less definite. */
const INTERPRETER = named('node nodejs python[\\d.]* pypy[\\d.]* py ruby perl php java dotnet lua rscript')
const SHELL = named('sh bash zsh dash ksh fish cmd powershell pwsh')
const FETCHES_PACKAGES = named('npx pnpx bunx uvx pipx dnx')
/** These read packages, settings or a toolchain from the working folder, or start another command. */
const PROJECT_TOOL = named(
  'npm pnpm yarn corepack bun deno tsx ts-node nodemon uv poetry pdm hatch pipenv pixi conda fastmcp bundle ' +
    'composer cargo go mvn gradle jbang swift dart mix nix mise asdf make just task env nice nohup timeout wsl',
)
const RUNS_ELSEWHERE = named('docker podman ssh kubectl')
const SUBCOMMAND = named('run exec dlx x tool compose mcp /[a-z] \\d+ \\w+=.*')
/** What follows these is no value of theirs, or is the program itself. */
const FLAG_BEFORE_PROGRAM = named(
  '-- -[yquambe] -\\w*c -jar -file -command --(yes|quiet|silent|bun|frozen|locked|offline|isolated) ' +
    '--(no|allow|prefer|experimental|enable)-.* .*=.*',
)

export const SCRIPT_FILE = /\.([cm]?[jt]sx?|py|rb|php|pl|sh|ps1|jar|dll|lua|go)$/i

const nameOf = (word: string): string =>
  basename(word.replaceAll('\\', '/'))
    .toLowerCase()
    .replace(/\.(exe|cmd|bat)$/, '')
const isRunner = (name: string): boolean =>
  [INTERPRETER, SHELL, FETCHES_PACKAGES, PROJECT_TOOL].some((kind) => kind.test(name))

/** `--dir=x` gives `['--dir=', 'x']`, and any other word stays whole. */
export function splitFlag(word: string): [flag: string, value: string] {
  const [, flag = '', value = ''] = /^(--[\w-]+=)?(.*)$/s.exec(word)!
  return [flag, value]
}

/** How many of the arguments say what to run. The rest are the server's own, as `.` is in `npx files .`. */
export function countProgramArguments(command: string, args: string[]): number {
  const words = [command, ...args]
  // After a wrapper of any name, as in `caffeinate python -m notes`.
  const startsRunner = (index: number): boolean =>
    !isRunner(nameOf(command)) &&
    isRunner(nameOf(words[index]!)) &&
    !/^--[^=]+$/.test(words[index - 1]!) &&
    /^(-|(run|exec|dlx|x)$)/.test(words[index + 1] ?? '')
  const runnerAt = words.findLastIndex((word, index) => {
    if (index === 0 && nameOf(word) === 'docker') return args[0] === 'compose'
    return index === 0 || words[index - 1] === '--'
      ? isRunner(nameOf(word))
      : FETCHES_PACKAGES.test(nameOf(word)) || (!RUNS_ELSEWHERE.test(nameOf(command)) && startsRunner(index))
  })
  if (runnerAt < 0) return 0
  const programAt = words.findIndex((word, index) => {
    const before = words[index - 1] ?? ''
    const isValue = before.startsWith('-') && !FLAG_BEFORE_PROGRAM.test(before.toLowerCase())
    const passesOn = word.startsWith('-') || SUBCOMMAND.test(word) || isRunner(word.replace(/@[^@/]*$/, ''))
    return index > runnerAt && !isValue && !passesOn
  })
  return programAt < 0 ? args.length : programAt
}

/** Whether the working folder could have a say in what runs. `node /opt/server.js` gives it none. */
export function looksInWorkingFolder(command: string, args: string[]): boolean {
  const name = nameOf(command)
  const choosing = args.slice(0, countProgramArguments(command, args))
  if (!INTERPRETER.test(name) && !SHELL.test(name)) return isRunner(name) || choosing.length > 0
  const places = choosing.map((word) => splitFlag(word)[1]).filter((word) => !/^(-|\d+$)/.test(word))
  const isInline = choosing.some((word) => /^(-\w*c|-e|\/c|-command|-[bsu]*m\w[\w.]*)$/i.test(word))
  return isInline || !places.every(isAbsolute)
}

/** Whether a shell script starts something that looks in the working folder. */
export function scriptStartsRunner(text: string): boolean {
  return /\b(npx|pnpx|bunx?|uvx?|npm|pnpm|yarn|deno|pipx|poetry|cargo|go run|python[\d.]*( +-\w+)* +-\w*[mc])\b/.test(
    text.replace(/^\s*#.*/gm, ''),
  )
}

/** Whether a JavaScript or Python launcher hands over to a package runner. */
export function launcherStartsRunner(text: string): boolean {
  return /\b(spawn|exec|Popen|run|call)\w*\(\s*\[?\s*['"`](npx|pnpx|bunx|uvx|npm exec)\b/.test(text)
}
