import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { request } from 'node:http'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { remoteServer } from '../mcp/support/remote'
import { below, commit, entriesOf, git, install, pluginFiles, tarOf } from '../support/plugins'
import { notLoopback, proxyTo } from '../support/proxy'
import { sandbox } from '../support/sandbox'

const SOURCES = ['HOST/kit.tgz', 'HOST/kit.git', 'npm:kit']

/** A host with a company's certificate, and a proxy. It has an archive, a repository, a package and a server. */
async function company() {
  const machine = sandbox()
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(machine.dir, name))
  const options = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=company'.split(
    ' ',
  )
  const names = ['-addext', 'subjectAltName=IP:::ffff:7f00:1,IP:127.0.0.1,DNS:localhost']
  execFileSync('openssl', ['req', ...options, ...names, '-keyout', key, '-out', cert], { stdio: 'ignore' })

  const remote = await remoteServer()
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, response) => {
    const { method, headers, url } = incoming
    const file = join(files, url.replace(/\?.*/, ''))
    if (url !== '/mcp')
      return existsSync(file) ? response.end(readFileSync(file)) : response.writeHead(404).end()
    const onward = request(remote.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
    pipeline(incoming, onward, () => {})
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const origin = `https://127.0.0.1:${server.address().port}`
  const host = notLoopback(origin)

  const dist = { tarball: `${host}/kit.tgz` }
  const files = machine.folder('served', {
    'kit.tgz': gzipSync(tarOf(entriesOf(below('package', pluginFiles('kit'))))),
    kit: {
      name: 'kit',
      'dist-tags': { latest: '1.0.0' },
      versions: { '1.0.0': { name: 'kit', version: '1.0.0', dist } },
    },
  })
  commit(machine.folder('work', pluginFiles('kit')))
  git(files, 'clone', '-q', '--bare', join(machine.dir, 'work'), 'kit.git')
  git(join(files, 'kit.git'), 'update-server-info')

  const proxy = await proxyTo(origin)
  const profile = (more = `NODE_EXTRA_CA_CERTS=${cert}`) =>
    machine.folder('home', {
      '.profile': `export HTTPS_PROXY=${proxy.url} ${more}`,
      '.npmrc': `registry=${host}`,
    })
  return { ...machine, host, cert, proxy, profile }
}

test.each(SOURCES)("%s is fetched with the proxy and certificate of the shell's profile", async (source) => {
  const machine = await company()
  machine.profile()
  expect(await install(machine, source.replace('HOST', machine.host))).toMatchObject({ name: 'kit' })
  expect(machine.proxy.tunnels).not.toEqual([])
})

test("a remote server is reached with the proxy and certificate of the shell's profile", async () => {
  const { profile, json, failure, host, proxy } = await company()
  await json('mcp', 'set', 'far', JSON.stringify({ url: `${host}/mcp`, type: 'http' }))
  profile('')
  expect((await failure('mcp', 'probe')).hint).toContain('NODE_EXTRA_CA_CERTS')
  profile()
  expect((await json('mcp', 'probe')).servers).toMatchObject([{ tools: ['far__echo'] }])
  expect(proxy.tunnels).not.toEqual([])
})

test("a package is fetched with the proxy and cafile of the user's .npmrc", async () => {
  const machine = await company()
  const { host, proxy, cert } = machine
  machine.folder('home', { '.npmrc': `registry=${host}\nproxy=${proxy.url}\ncafile=${cert}\n` })
  expect(await install(machine, 'npm:kit')).toMatchObject({ name: 'kit' })
  expect(proxy.tunnels).not.toEqual([])
})

test.each(SOURCES)('%s is refused where nobody vouches for its certificate', async (source) => {
  const { profile, failure, host } = await company()
  profile('')
  expect((await failure('plugins', 'install', source.replace('HOST', host))).message).toContain('certificate')
})
