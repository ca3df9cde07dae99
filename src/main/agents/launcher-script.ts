import { win32 } from 'node:path'

/** One way to start Plugboard's command line. */
export interface Installation {
  command: string
  script: string
  env: Record<string, string>
}

export interface Launcher {
  stateFolder: string
  /** The newest first. The first that still exists is started. */
  installations: Installation[]
  /** The last known values of variables that agents do not pass on. The script sets those that are unset. */
  session: Record<string, string>
}

const NOTICE =
  'Plugboard rewrites this file. Agents start it, so that their settings outlive updates and moves.'
const MOVED = 'Plugboard has moved or is gone. Open it once, or run any plugboard command, to reconnect.'

export function launcherScript(launcher: Launcher, platform: NodeJS.Platform): string {
  if (platform === 'win32') return batchScript(launcher, [`echo ${MOVED} 1>&2`, 'exit /b 127'])
  return shellScript(launcher, [
    'other=$(command -v plugboard) && ! [ "$other" -ef "$0" ] && exec "$other" "$@"',
    `echo ${quote(MOVED)} >&2`,
    'exit 127',
  ])
}

/** Starts the hook adapter of the same installations. It never fails, since some agents then block every tool. */
export function hookLauncherScript(launcher: Launcher, platform: NodeJS.Platform): string {
  const installations = launcher.installations.map((one) => ({
    ...one,
    script: one.script.replace(/[^\\/]+$/, 'hook.cjs'),
  }))
  const notice = JSON.stringify({ systemMessage: `A plugin's hook did not run. ${MOVED}` })
  return platform === 'win32'
    ? batchScript({ ...launcher, installations }, [`echo ${notice}`, 'exit /b 0'])
    : shellScript({ ...launcher, installations, session: {} }, [`echo ${quote(notice)}`])
}

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`

function shellScript({ stateFolder, installations, session }: Launcher, whenGone: string[]): string {
  const start = ({ command, script, env }: Installation): string => {
    const tests = [`[ -x ${quote(command)} ]`, `[ -f ${quote(script)} ]`]
    const exports = Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}`)
    const run = `exec ${quote(command)} ${quote(script)} "$@"`
    return [...tests, ...exports, run].join(' && ')
  }
  return [
    '#!/bin/sh',
    `# ${NOTICE}`,
    `export PLUGBOARD_HOME=${quote(stateFolder)}`,
    ...Object.entries(session).map(([name, value]) => `[ -n "$${name}" ] || export ${name}=${quote(value)}`),
    ...installations.map(start),
    ...nodeScripts(installations).map(
      (script) => `[ -f ${quote(script)} ] && command -v node >/dev/null && exec node ${quote(script)} "$@"`,
    ),
    ...whenGone,
    '',
  ].join('\n')
}

const NOT_ASCII = /[^ -~]/

/**
 * cmd reads a script in the console's code page, and cannot switch that without a console. So a name such as
 * the user's is reached from the script's own folder where that avoids spelling it.
 */
function batchScript({ stateFolder, installations }: Launcher, whenGone: string[]): string {
  const escape = (text: string): string => text.replaceAll('%', '%%')
  const quotePath = (path: string): string => {
    const relative = win32.relative(win32.join(stateFolder, 'bin'), path)
    return NOT_ASCII.test(path) && !NOT_ASCII.test(relative)
      ? `"%~dp0${escape(relative)}"`
      : `"${escape(path)}"`
  }
  const start = ({ command, script, env }: Installation, index: number): string[] => {
    const files = [command, script].map(quotePath)
    return [
      ...files.map((file) => `if not exist ${file} goto after${index}`),
      ...Object.entries(env).map(([name, value]) => `set "${escape(`${name}=${value}`)}"`),
      // On one line, since cmd reads a script as it goes and this one may be rewritten meanwhile.
      `${files.join(' ')} %* & exit /b`,
      `:after${index}`,
    ]
  }
  const starts = installations.flatMap(start)
  return [
    '@echo off',
    `rem ${NOTICE}`,
    ...(NOT_ASCII.test(starts.join('')) ? ['chcp 65001 >nul <nul'] : []),
    'setlocal DisableDelayedExpansion',
    'for %%F in ("%~dp0..") do set "PLUGBOARD_HOME=%%~fF"',
    ...starts,
    ...whenGone,
    '',
  ].join('\r\n')
}

/** Scripts that any Node can run, for when the one that ran them has been upgraded away. */
function nodeScripts(installations: Installation[]): string[] {
  const scripts = installations.flatMap(({ script, env }) => (env.ELECTRON_RUN_AS_NODE ? [] : script))
  return [...new Set(scripts)]
}
