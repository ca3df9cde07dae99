import type { Task } from '../../../shared/views/common'
import type { ServerView, SignInResult } from '../../../shared/views/servers'
import { PlugboardError } from '../../base'
import type { RemoteServer } from '../../bundles'
import { configureCommand } from '../../launch'
import { ServerMemory, type OpenUrl } from '../../mcp'
import { describeStorage, readSecretRecords, signInName } from '../../secrets'
import { readSetup, type Effective, type Setup } from '../../settings'
import type { Home } from '../../store'
import { findServer } from './find-server'
import { viewServers } from './list'
import { probe } from './probe'

/** Signs in through the browser, which `openUrl` opens, and then asks the server for its tools. */
export async function signIn(
  home: Home,
  name: string,
  openUrl: OpenUrl,
  task: Task = {},
  workspace?: string,
): Promise<SignInResult> {
  const setup = readSetup(home, workspace)
  const server = findRemote(setup, name)
  const { signInTo } = await import('../../mcp/oauth/sign-in')
  const open: OpenUrl = (url) => {
    task.onProgress?.({ message: 'Waiting for you to sign in, in the browser' })
    return openUrl(url)
  }
  const storage = await signInTo(home, server, open, task.signal)
  const [result] = await probe(setup, [server], task)
  return { server: result!, storageNote: describeStorage(home, storage) }
}

export async function signOut(home: Home, name: string, workspace?: string): Promise<ServerView> {
  const setup = readSetup(home, workspace)
  const server = findRemote(setup, name)
  const secret = signInName(home, server)
  if (secret in readSecretRecords(home)) {
    const { signOutOf } = await import('../../mcp/oauth/sign-out')
    await signOutOf(home, secret)
    const memory = new ServerMemory(home, server)
    if (!memory.health)
      memory.saveHealth({ failure: { code: 'sign-in-needed', message: 'You are signed out.' } })
  }
  return (await viewServers(setup, [server]))[0]!
}

function findRemote(setup: Setup, name: string): Effective<RemoteServer> {
  const { spec, ...server } = findServer(setup, name)
  if ('url' in spec) return { ...server, spec }
  throw new PlugboardError(
    'no-sign-in',
    `${server.id} is a local program, so there is nothing to sign in to.`,
    {
      hint: `Give it keys with ${configureCommand(server)}.`,
    },
  )
}
