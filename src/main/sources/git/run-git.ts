import { spawn } from 'node:child_process'
import { devNull } from 'node:os'
import type { Task } from '../../../shared/views/common'
import { errorCode, PlugboardError } from '../../base'
import { STALL_MS } from '../download'

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'core.fsync=none',
  'core.longpaths=true',
  // Links are written as files that hold their target, and made afterwards, whatever the system allows.
  'core.symlinks=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'submodule.recurse=false',
  'credential.interactive=false',
].flatMap((setting) => ['-c', setting])

// The user's credential helpers, keys and URL rewrites apply; whatever would ask a question does not.
const ENVIRONMENT = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
  GIT_ALLOW_PROTOCOL: 'https:http:ssh:git:file',
  GIT_LITERAL_PATHSPECS: '1',
  LC_ALL: 'C',
}

/** Set when Plugboard is started from a git hook, and pointing at the user's own repository. */
const REPOSITORY_VARIABLE = /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|NAMESPACE|\w*OBJECT_DIRECTOR\w+)$/

const KEPT_STDERR = 8192

export interface GitOptions extends Task {
  env?: Record<string, string>
  input?: string
  /** Takes the output piece by piece, in place of the result. Throwing stops git. */
  onOutput?: (text: string) => void
}

function environmentFor(gitDir: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name))
  return { ...Object.fromEntries(inherited), ...ENVIRONMENT, GIT_DIR: gitDir }
}

/** For reading a repository that is not ours, whose own settings must not get git to fetch or start anything. */
export function localGit(gitDir: string, args: string[]): { args: string[]; env: NodeJS.ProcessEnv } {
  return { args: [...SETTINGS, ...args], env: { ...environmentFor(gitDir), GIT_ALLOW_PROTOCOL: '' } }
}

/** Runs git on the repository at `gitDir` and returns its output. A failure's message is git's own. */
export function runGit(gitDir: string, args: string[], options: GitOptions = {}): Promise<string> {
  const { signal, onProgress } = options
  signal?.throwIfAborted()
  const ownsGroup = process.platform !== 'win32'
  const child = spawn('git', [...SETTINGS, ...args], {
    env: { ...environmentFor(gitDir), ...options.env },
    // A session of its own has no terminal on which ssh could ask, and can be ended as a whole.
    detached: ownsGroup,
    windowsHide: true,
  })

  return new Promise((resolve, reject) => {
    let stdout = ''
    let stderr = ''
    let failure: Error | undefined
    const stop = (reason: unknown): void => {
      failure ??= reason as Error
      if (child.pid && child.exitCode === null && !child.killed && !child.signalCode) {
        process.kill(ownsGroup ? -child.pid : child.pid, 'SIGKILL')
      }
      child.stdout.destroy()
      child.stderr.destroy()
    }
    const cancel = (): void => stop(signal?.reason)
    const timer = setTimeout(
      () => stop(new PlugboardError('git-failed', 'the host stopped answering')),
      STALL_MS,
    )
    signal?.addEventListener('abort', cancel)

    child.stdin.on('error', () => {}).end(options.input)
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      timer.refresh()
      try {
        if (options.onOutput) options.onOutput(text)
        else stdout += text
      } catch (error) {
        stop(error)
      }
    })
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      timer.refresh()
      stderr = (stderr + text).slice(-KEPT_STDERR)
      const [, message, done, total] = /(Receiving objects): +\d+% \((\d+)\/(\d+)\)/.exec(text) ?? []
      if (message) onProgress?.({ message, done: Number(done), total: Number(total) })
    })
    child.on('error', (error) => (failure ??= errorCode(error) === 'ENOENT' ? gitIsMissing() : error))
    child.on('close', (status) => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', cancel)
      if (failure || status !== 0) reject(failure ?? gitFailure(stderr))
      else resolve(stdout)
    })
  })
}

function gitFailure(stderr: string): PlugboardError {
  const [first = 'git gave no reason'] = stderr
    .split(/[\r\n]+/)
    .filter((line) => line && !/^(warning|hint): |^From |^ |\d+% \(|^remote: (Enumerating|Total)/.test(line))
  const code = /No space left on device|quota exceeded/.test(stderr) ? 'disk-full' : 'git-failed'
  const message = first.replace(/^(fatal|error): /, '').replace(/\.$/, '')
  return new PlugboardError(code, code === 'disk-full' ? 'The disk is full.' : message)
}

function gitIsMissing(): PlugboardError {
  return new PlugboardError('git-missing', 'This source needs git, which was not found on the PATH.', {
    hint: 'Install git and try again.',
  })
}
