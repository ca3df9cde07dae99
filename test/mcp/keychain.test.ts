import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { CLI } from '../support/environment'
import { sandbox } from '../support/sandbox'
import { browse, issuer, protectedServer } from './support/remote'
import { allText, envOf, stubEntry } from './support/servers'

const hasKeyring = ['dbus-run-session', 'dbus-send', 'gnome-keyring-daemon'].every(
  (program) => !spawnSync(program, ['--help']).error,
)

const SESSION = `
printf password | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
until dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.NameHasOwner string:org.freedesktop.secrets | grep -q true
do sleep 0.1; done
echo "$DBUS_SESSION_BUS_ADDRESS"; wait`

/** A real Secret Service on a bus of its own, which keeps its keyring in the machine's throwaway HOME. */
async function startKeyring({ env }) {
  const session = spawn('dbus-run-session', ['--', 'sh', '-c', SESSION], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const exited = once(session, 'exit')
  const stop = () => (session.signalCode || process.kill(-session.pid, 'SIGKILL')) && exited
  onTestFinished(stop)
  const [address] = await once(session.stdout, 'data')
  return { address: String(address).trim(), stop }
}

test.runIf(hasKeyring)(
  'a secret is kept in the keychain, and reached from a stripped environment',
  async () => {
    const machine = sandbox()
    const { json, failure, env, home } = machine
    const keyring = await startKeyring(machine)
    env.DBUS_SESSION_BUS_ADDRESS = keyring.address
    await json(
      'mcp',
      'set',
      'demo',
      JSON.stringify(stubEntry('env', { env: { KEY: '${API_KEY}', SPARE: '${SPARE:-none}' } })),
    )
    expect(
      await json('plugins', 'configure', 'demo', 'API_KEY=PLANTED-välue', 'SPARE=PLANTED-spare'),
    ).toMatchObject({
      options: [{ source: 'keychain' }, { source: 'keychain' }],
      storageNote: 'Secrets are kept in the system keychain.',
    })
    await json('plugins', 'configure', 'demo', 'SPARE=')
    expect(allText(home.dir)).not.toContain('PLANTED')

    delete env.DBUS_SESSION_BUS_ADDRESS
    expect(await envOf(machine, 'demo')).toMatchObject({ KEY: 'PLANTED-välue', SPARE: 'none' })

    await keyring.stop()
    expect((await json('mcp', 'list')).servers).toMatchObject([{ status: 'works' }])
    expect(await failure('mcp', 'probe')).toMatchObject({ code: 'keychain' })
    expect(await json('plugins', 'configure', 'demo', 'API_KEY=again')).toMatchObject({
      options: [{ source: 'file' }, {}],
    })
  },
)

test.runIf(hasKeyring)(
  'a sign-in is refreshed and deleted without a token ever in a plain file',
  async () => {
    const machine = sandbox()
    const { json, env, home } = machine
    env.DBUS_SESSION_BUS_ADDRESS = (await startKeyring(machine)).address
    const authority = await issuer()
    await json('mcp', 'set', 'docs', JSON.stringify({ url: (await protectedServer(authority)).url }))
    const login = spawn(process.execPath, [CLI, 'mcp', 'login', 'docs', '--no-browser'], { env })
    login.stderr.on('data', (said) =>
      String(said)
        .match(/http\S+/g)
        ?.forEach(browse),
    )
    await once(login, 'exit')
    authority.accessTokens.clear()
    expect((await json('mcp', 'probe')).servers).toMatchObject([{ ok: true, signedIn: 'keychain' }])
    expect(authority.refreshes).toBe(1)
    expect(allText(home.dir)).not.toMatch(/(access|refresh)-\w{8}/)
    await json('mcp', 'logout', 'docs')
    expect(authority.revoked).toHaveLength(1)
  },
)
