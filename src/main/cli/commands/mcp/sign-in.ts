import type { Command } from '@commander-js/extra-typings'
import { currentHome } from '../../../store'
import { examples, inert, print } from '../../output/print'
import { withProgress } from '../../output/progress'
import { showProbes } from '../../output/servers'
import { currentWorkspace } from './input'

export function registerSignIn(mcp: Command): void {
  mcp
    .command('login')
    .description('sign in to a remote server, in the browser')
    .argument('<name>')
    .option('--no-browser', 'only print the address to open')
    .addHelpText('after', examples('mcp login linear'))
    .action(async (name, { browser }, command) => {
      const { signIn } = await import('../../../services/mcp/sign-in')
      const openUrl = async (url: string): Promise<void> => {
        console.error(`Sign in at this address:\n${inert(url)}`)
        if (browser) await openBrowser(url)
      }
      const result = await withProgress((task) =>
        signIn(currentHome(), name, openUrl, task, currentWorkspace()),
      )
      const { error } = result.server
      print(
        command,
        { ...result, error },
        ({ server, storageNote }) => `Signed in. ${storageNote}\n${showProbes([server])}`,
      )
      if (error) process.exitCode = 1
    })

  mcp
    .command('logout')
    .description('delete and revoke the sign-in to a remote server')
    .argument('<name>')
    .action(async (name, _, command) => {
      const { signOut } = await import('../../../services/mcp/sign-in')
      const server = await signOut(currentHome(), name, currentWorkspace())
      print(command, { server }, ({ server }) => `Signed out of ${server.id}.`)
    })
}

const OPENERS: Partial<Record<NodeJS.Platform, [command: string, ...args: string[]]>> = {
  darwin: ['open'],
  win32: [`${process.env.SystemRoot}\\System32\\rundll32.exe`, 'url.dll,FileProtocolHandler'],
}

async function openBrowser(url: string): Promise<void> {
  const { spawn } = await import('node:child_process')
  const { BROWSER } = process.env
  const [command, ...args] = BROWSER ? [BROWSER] : (OPENERS[process.platform] ?? ['xdg-open'])
  // Where there is no browser, the printed address serves.
  spawn(command, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref()
}
