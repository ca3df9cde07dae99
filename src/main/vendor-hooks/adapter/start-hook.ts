// Starts one hook as its own agent would.
import { spawn, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { LONGEST_TIMER_MS, type JsonObject } from '../../base'
import { objectOf } from '../../bundles'
import { fillShellCommand, fillText, pluginVariables, rootVariables } from '../command-line'
import { KEEP_FOLDER_CLEAN } from '../direct'
import type { Command, HookPlan, PlannedHook } from '../model'
import { ORIGINS } from '../vendors'
import { stringOf, type Scene } from '../vendors/vendor'

export interface HookExit {
  /** The exit code, where it ended by itself. */
  status: number | 'timed-out' | 'failed'
  stdout: string
  stderr: string
}

const isWindows = process.platform === 'win32'

const MOST_CHARACTERS = 10 * 2 ** 20

/** A program that the hook left running may hold its output open. */
const LINGER_MS = 200

/** Hooks tell by these which agent runs them, so the host's must not show through. Nor must our launcher's. */
const REVEALS_HOST =
  /^((CLAUDE|CURSOR|COPILOT|CODEX)_)?PLUGIN_|^(COPILOT_CLI|CLAUDECODE|CLAUDE_ENV_FILE|ELECTRON_RUN_AS_NODE)$|_PROJECT_DIR$/

export function startHook(
  plan: HookPlan,
  hook: PlannedHook,
  scene: Scene,
  payload: JsonObject,
): Promise<HookExit> {
  const origin = ORIGINS[hook.dialect]
  const { command, args } = commandOf(plan, hook, scene.project)
  const ownFolder = stringOf(hook.written.cwd)
  const usualFolder = origin.startsIn === 'plugin' ? plan.root : scene.cwd
  const child = spawn(command, args, {
    cwd: ownFolder ? resolve(scene.project, fillText(ownFolder, plan, scene.project)) : usualFolder,
    env: environmentOf(plan, hook, scene),
    // In a group of its own, so that all of it can be ended.
    detached: !isWindows,
    windowsHide: true,
  })

  function end(): void {
    if (isWindows) return void spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'])
    try {
      process.kill(-child.pid!, 'SIGKILL')
    } catch {
      // It has just ended by itself.
    }
  }
  process.on('exit', end)

  return new Promise((done) => {
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        if (output[name].length < MOST_CHARACTERS) output[name] += text
      })
    }
    function finish(status: HookExit['status']): void {
      clearTimeout(timer)
      process.off('exit', end)
      done({ status, ...output })
    }
    let timer = setTimeout(
      () => {
        end()
        finish('timed-out')
      },
      Math.min(hook.timeoutMs ?? origin.timeoutMs, LONGEST_TIMER_MS),
    )
    child.on('error', ({ message }) => {
      output.stderr = message
      finish('failed')
    })
    child.on('exit', (code) => {
      clearTimeout(timer)
      timer = setTimeout(() => setImmediate(finish, code ?? 'failed'), LINGER_MS)
    })
    child.on('close', (code) => finish(code ?? 'failed'))
    // A hook need not read its input.
    child.stdin.on('error', () => {}).end(`${JSON.stringify(payload)}\n`)
  })
}

function commandOf(
  plan: HookPlan,
  { dialect, written, command: usual }: PlannedHook,
  project: string,
): Command {
  const fill = (text: unknown): string => fillText(String(text), plan, project)
  const { exec, args, bash, powershell, commandWindows, shell } = written
  if (exec || Array.isArray(args)) {
    return { command: fill(exec ?? usual), args: Array.isArray(args) ? args.map(fill) : [] }
  }
  const forWindows = isWindows ? (powershell ?? commandWindows) : undefined
  const command = stringOf(forWindows ?? bash) ?? usual ?? ''
  const posixShell = isWindows ? gitBash() : dialect === 'claude' && shell !== 'bash' ? '/bin/sh' : 'bash'
  if (forWindows || shell === 'powershell' || !posixShell) {
    // PowerShell turns every failing exit code into 1 unless told otherwise.
    const script = `${fill(command)}\nexit $LASTEXITCODE`
    return { command: isWindows ? 'powershell.exe' : 'pwsh', args: ['-NoProfile', '-Command', script] }
  }
  const places = isWindows ? { ...plan, root: slashed(plan.root), dataDir: slashed(plan.dataDir) } : plan
  return { command: posixShell, args: ['-c', fillShellCommand(command, places, project)] }
}

const slashed = (path: string): string => path.replaceAll('\\', '/')

/** The `bash.exe` on Windows' PATH is WSL's, so Git's is found from `git.exe`. */
function gitBash(): string | undefined {
  const { CLAUDE_CODE_GIT_BASH_PATH, PATH = '' } = process.env
  const gitFolders = PATH.split(';').filter((folder) => existsSync(join(folder, 'git.exe')))
  const candidates = gitFolders.flatMap((folder) =>
    ['..', '../..'].map((up) => join(folder, up, 'bin/bash.exe')),
  )
  return CLAUDE_CODE_GIT_BASH_PATH ?? candidates.find((file) => existsSync(file))
}

function environmentOf(plan: HookPlan, { dialect, written }: PlannedHook, scene: Scene): NodeJS.ProcessEnv {
  const variables: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REVEALS_HOST.test(name))),
    ...KEEP_FOLDER_CLEAN,
    ...pluginVariables(dialect, plan),
    ...rootVariables(dialect, plan),
    ...ORIGINS[dialect].variables(scene),
  }
  for (const [name, value] of Object.entries(objectOf(written.env))) {
    variables[name] = fillText(String(value), plan, scene.project).replace(
      /\$(?:\{(\w+)\}|(\w+))/g,
      (text, braced?: string, bare?: string) => variables[(braced ?? bare)!] ?? text,
    )
  }
  return variables
}
