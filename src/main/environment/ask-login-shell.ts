import { spawn } from 'node:child_process'
import { userInfo } from 'node:os'

const PATIENCE_MS = 5000
const MARK = '__PLUGBOARD_ENV__'
// Profiles print greetings, and values hold line breaks. This line means the same in sh, csh and fish.
const SCRIPT = `/bin/echo ${MARK}; /usr/bin/env -0; /bin/echo ${MARK}`
const INHERITED = ['HOME', 'USER', 'LOGNAME', 'SHELL', 'ZDOTDIR', 'XDG_CONFIG_HOME']

/** The variables that the user's profile sets. Empty where the shell fails or takes too long. */
export async function askLoginShell(): Promise<Record<string, string>> {
  if (process.platform === 'win32') return {}
  const program = process.env.SHELL || userInfo().shell || '/bin/sh'
  // csh and tcsh take `-l` only as their sole flag, and then read their commands from stdin.
  const isCsh = /csh$/.test(program)
  const shell = spawn(program, isCsh ? ['-l'] : ['-i', '-l', '-c', SCRIPT], {
    // The same start for every caller, since they share the answer.
    env: {
      ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
      PATH: '/usr/local/bin:/usr/bin:/bin',
      DISABLE_AUTO_UPDATE: 'true',
      ZSH_TMUX_AUTOSTART: 'false',
    },
    cwd: '/',
    stdio: ['pipe', 'pipe', 'ignore'],
    // In our session, an interactive shell would take over the terminal.
    detached: true,
  })
  shell.stdin.on('error', () => {}).end(isCsh ? `${SCRIPT}\n` : undefined)
  let timer: NodeJS.Timeout | undefined
  const variables = await new Promise<string>((resolve) => {
    timer = setTimeout(() => {
      resolve('')
      killGroup(shell.pid!)
    }, PATIENCE_MS)
    let output = ''
    shell.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      const [, variables = '', after] = (output += chunk).split(`${MARK}\n`)
      // What the profile left running may hold the pipe open for good.
      if (after !== undefined) resolve(variables)
    })
    shell.on('error', () => resolve('')).on('close', () => resolve(''))
  })
  clearTimeout(timer)
  shell.stdout.destroy()
  shell.unref()
  const pairs = variables.matchAll(/([^\0=]+)=([^\0]*)/g)
  return Object.fromEntries([...pairs].map(([, name, value]) => [name!, value!]))
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL')
  } catch {
    // It has just ended.
  }
}
