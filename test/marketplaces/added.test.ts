import { readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { recogniseAddress } from '../../src/main/marketplaces/address'
import { addedFolder, readAdded, writeAdded } from '../../src/main/marketplaces/added'
import { copiesFolder } from '../../src/main/marketplaces/read-address'
import { listMarketplaces } from '../../src/main/services/marketplaces/list'
import {
  addMarketplace,
  refreshMarketplaces,
  removeMarketplace,
} from '../../src/main/services/marketplaces/manage'
import { searchEntries } from '../../src/main/services/marketplaces/search'
import { viewMarketplace } from '../../src/main/services/marketplaces/view'
import { catalogue, commit, git, install, tarOf } from '../support/plugins'
import { serve } from '../install/support'
import { sandbox } from '../support/sandbox'

const filesFor = (...names) => ({
  ...catalogue(
    'shop',
    names.map((name) => ({ name, source: `./${name}` })),
  ),
  ...Object.fromEntries(names.map((name) => [`${name}/commands/go.md`, 'Go.'])),
})
const namesIn = ({ plugins }) => plugins.map(({ name }) => name)

function gitShop() {
  const machine = sandbox()
  const origin = machine.folder('origin')
  commit(origin, filesFor('alpha'))
  return { machine, home: machine.home, origin, url: `file://${origin}` }
}

describe('a git marketplace', () => {
  test('is listed at a ref without being added', async () => {
    const { machine, origin, url } = gitShop()
    git(origin, 'tag', 'v1')
    commit(origin, filesFor('alpha', 'beta'))
    expect(namesIn(await machine.json('plugins', 'marketplace', 'list', `${url}#v1`))).toEqual(['alpha'])
    expect(namesIn(await machine.json('plugins', 'marketplace', 'list', url))).toEqual(['alpha', 'beta'])
    expect((await machine.json('plugins', 'marketplace', 'list')).marketplaces).toMatchObject([
      { name: 'starter', builtIn: true },
    ])
  })

  test('is served from its copy, by name or by source, until it is refreshed', async () => {
    const { home, origin, url } = gitShop()
    await addMarketplace(home, url)
    commit(origin, { ...filesFor('beta'), ...catalogue('new-name', [{ name: 'beta', source: './beta' }]) })
    for (const typed of ['shop', `${url}/`])
      expect(namesIn(await viewMarketplace(home, typed))).toEqual(['alpha'])
    expect(await refreshMarketplaces(home)).toMatchObject([{ name: 'shop', plugins: [{ id: 'beta@shop' }] }])
  })

  test('keeps its last good copy, with its age, when its origin is gone', async () => {
    const { machine, home, origin, url } = gitShop()
    await addMarketplace(home, url)
    const added = readAdded(home, 'shop')
    const fetchedAt = new Date(Date.now() - 3.5 * 24 * 3600 * 1000).toISOString()
    writeAdded(home, 'shop', { ...added, copy: { ...added.copy, fetchedAt } })
    renameSync(origin, `${origin}-away`)

    expect(await machine.failure('plugins', 'marketplace', 'refresh')).toMatchObject({
      code: 'refresh-failed',
    })
    const { stdout } = await machine.run('plugins', 'marketplace', 'list', 'shop')
    expect(stdout).toMatch(/fetched 3 days ago[^]*alpha[^]*not refreshed[^]*last good copy/)
    expect((await machine.json('plugins', 'install', 'alpha@shop')).plugins).toMatchObject([
      { id: 'alpha@shop' },
    ])

    renameSync(`${origin}-away`, origin)
    expect((await refreshMarketplaces(home))[0].refreshError).toBeUndefined()
  })

  test('keeps its last good copy when the new catalogue does not parse', async () => {
    const { home, origin, url } = gitShop()
    await addMarketplace(home, url)
    commit(origin, { '.claude-plugin/marketplace.json': '{"plugins": [' })
    const [shop] = await refreshMarketplaces(home, ['shop'])
    expect(shop).toMatchObject({
      plugins: [{ name: 'alpha' }],
      refreshError: expect.stringContaining('line 1'),
    })
  })

  test('goes with its copy when it is removed, and its plugins stay whole', async () => {
    const { machine, home, url } = gitShop()
    await machine.json('plugins', 'marketplace', 'add', url)
    await machine.json('plugins', 'install', 'alpha')
    await machine.json('plugins', 'marketplace', 'remove', 'shop')
    expect(readdirSync(copiesFolder(home))).toEqual([])
    const { plugins } = await machine.json('plugins', 'inspect', 'alpha')
    expect(plugins).toMatchObject([{ installed: true, components: [{ name: 'go', status: 'works' }] }])
  })

  test('leaves a replaced copy to its readers for a while, then deletes it', async () => {
    const { home, origin, url } = gitShop()
    await addMarketplace(home, url)
    commit(origin, filesFor('beta'))
    await refreshMarketplaces(home)
    const copies = readdirSync(copiesFolder(home))
    expect(copies).toHaveLength(2)
    for (const key of copies) utimesSync(join(copiesFolder(home), key), 0, 0)
    await refreshMarketplaces(home)
    expect(readdirSync(copiesFolder(home))).toEqual([readAdded(home, 'shop').copy.key])
  })

  test('whose copy is damaged says so, and a refresh mends it', async () => {
    const { home, url } = gitShop()
    await addMarketplace(home, url)
    rmSync(join(copiesFolder(home), readAdded(home, 'shop').copy.key, '.claude-plugin'), { recursive: true })
    const [, shop] = await listMarketplaces(home)
    expect(shop.diagnostics).toMatchObject([{ hint: expect.stringContaining('refresh shop') }])
    expect(namesIn((await refreshMarketplaces(home))[0])).toEqual(['alpha'])
  })

  test('can be added and refreshed by several processes at once', async () => {
    const { machine, home, url } = gitShop()
    const names = ['a', 'b', 'c', 'd']
    await Promise.all(names.map((name) => machine.json('plugins', 'marketplace', 'add', url, '--name', name)))
    await Promise.all([removeMarketplace(home, 'a'), refreshMarketplaces(home, ['b', 'c'])])
    expect((await listMarketplaces(home)).slice(1).map(({ plugins }) => plugins[0].id)).toEqual([
      'alpha@b',
      'alpha@c',
      'alpha@d',
    ])
  })
})

test('a catalogue at a URL offers its remote entries, is contacted only when asked, and shows no secret', async () => {
  const machine = sandbox()
  const plugins = [
    { name: 'near', source: './near' },
    { name: 'far', source: { source: 'github', repo: 'acme/far' } },
  ]
  let requests = 0
  const host = await serve((_, response) =>
    response.writeHead(requests++ ? 503 : 200).end(JSON.stringify({ name: 'web', plugins })),
  )

  const added = await machine.json(
    'plugins',
    'marketplace',
    'add',
    `${host.replace('//', '//me:hunter2@')}/marketplace.json?key=hunter2`,
  )
  expect(added.plugins).toMatchObject([
    { installable: false, reason: expect.stringContaining('repository') },
    { installable: true },
  ])
  const listed = await machine.json('plugins', 'marketplace', 'list')
  expect(requests).toBe(1)
  const refreshed = await refreshMarketplaces(machine.home)
  expect(refreshed).toMatchObject([{ plugins: { length: 2 }, refreshError: expect.stringContaining('503') }])
  expect(JSON.stringify([added, listed, refreshed])).not.toContain('hunter2')
})

test('a URL that does not end in .json can be a catalogue too', async () => {
  const machine = sandbox()
  const host = await serve(({ url }, response) =>
    url === '/shop' ? response.end('{"name": "web", "plugins": []}') : response.writeHead(404).end(),
  )
  expect(await machine.json('plugins', 'marketplace', 'add', `${host}/shop`)).toMatchObject({ name: 'web' })
  expect((await machine.failure('plugins', 'marketplace', 'list', `${host}/other`)).message).toContain(
    '/other',
  )
})

test.each(['archive', 'npm package'])('an %s is a marketplace that serves from its copy', async (kind) => {
  const machine = sandbox()
  const files = Object.entries(filesFor('alpha')).map(([path, content]) => ({
    path: `package/${path}`,
    content: typeof content === 'string' ? content : JSON.stringify(content),
  }))
  let isUp = true
  const host = await serve(({ url }, response) => {
    const versions = { '1.0.0': { name: 'shop', version: '1.0.0', dist: { tarball: `${host}/shop.tar` } } }
    const packument = JSON.stringify({ name: 'shop', 'dist-tags': { latest: '1.0.0' }, versions })
    response.writeHead(isUp ? 200 : 503).end(url === '/shop.tar' ? tarOf(files) : packument)
  })
  writeFileSync(join(machine.userHome, '.npmrc'), `registry=${host}`)

  await machine.json('plugins', 'marketplace', 'add', kind === 'archive' ? `${host}/shop.tar` : 'npm:shop')
  await machine.json('plugins', 'marketplace', 'refresh')
  isUp = false
  expect(await install(machine, 'alpha@shop')).toMatchObject({ components: [{ name: 'go' }] })
})

test('a name is never taken from another marketplace', async () => {
  const { home, folder } = sandbox()
  const [first, second] = [folder('first', filesFor('alpha')), folder('second', filesFor('beta'))]
  await addMarketplace(home, first)
  await addMarketplace(home, first)
  await expect(addMarketplace(home, second)).rejects.toThrow(`taken by the marketplace at ${first}`)
  await expect(addMarketplace(home, second, { name: 'Starter' })).rejects.toThrow('built-in')
  await addMarketplace(home, second, { name: '../Other Shop' })
  expect((await listMarketplaces(home)).map(({ name }) => name)).toEqual(['starter', 'other-shop', 'shop'])
})

test('a marketplace whose folder is gone or whose record is damaged spoils no other, and can be removed', async () => {
  const { home, folder } = sandbox()
  for (const name of ['damaged', 'gone', 'whole'])
    await addMarketplace(home, folder(name, filesFor('alpha')), { name })
  rmSync(folder('gone'), { recursive: true })
  writeFileSync(join(addedFolder(home), 'damaged.json'), '{')
  expect((await listMarketplaces(home)).slice(1)).toMatchObject([
    { plugins: [], diagnostics: [{ code: 'damaged-store' }] },
    { plugins: [], diagnostics: [{ code: 'not-found' }] },
    { plugins: [{ name: 'alpha' }], diagnostics: [] },
  ])
  for (const name of ['damaged', 'gone']) await removeMarketplace(home, name)
  expect(await listMarketplaces(home)).toHaveLength(2)
})

test('search covers every marketplace, puts names first and forgives a slip', async () => {
  const machine = sandbox()
  const entry = (name, description = undefined) => ({ name, description, source: './inner' })
  const inner = { 'inner/.codex-plugin/plugin.json': { description: 'Feeds the aardvark' } }
  await addMarketplace(
    machine.home,
    machine.folder('n', {
      ...inner,
      ...catalogue('north', [entry('keeper', 'Counts each zebra'), entry('plain')]),
    }),
  )
  await addMarketplace(
    machine.home,
    machine.folder('s', {
      ...inner,
      ...catalogue('south', [entry('zebra', 'Stripes'), entry('sharp', 'For C#.')]),
    }),
  )

  const found = async (words) => (await searchEntries(machine.home, words)).map(({ id }) => id)
  expect(await found('Zebra')).toEqual(['zebra@south', 'keeper@north'])
  expect(await found('zeb count')).toEqual(['keeper@north'])
  expect(await found('c#')).toEqual(['sharp@south'])
  expect(await found('ardvark')).toEqual(['plain@north'])
  expect((await machine.run('plugins', 'search', 'stripes')).stdout).toMatch(/^zebra@south +Stripes/)
})

test('search prints its best matches and counts the rest', async () => {
  const machine = sandbox()
  const names = Array.from({ length: 45 }, (_, n) => `zebra-${n}`)
  await addMarketplace(machine.home, machine.folder('shop', filesFor(...names)))
  expect((await machine.run('plugins', 'search', 'zebra')).stdout).toContain('And 5 more.')
  expect((await machine.json('plugins', 'search', 'zebra')).plugins).toHaveLength(45)
})

test.each([
  ['acme/shop#v2', { url: 'https://github.com/acme/shop.git', ref: 'v2' }],
  [
    'https://github.com/acme/shop/blob/main/.agents/plugins/marketplace.json',
    { url: 'https://github.com/acme/shop.git', page: 'main/.agents/plugins/marketplace.json' },
  ],
])('%s names a repository', (typed, source) => {
  expect(recogniseAddress(typed)).toMatchObject({ source })
})
