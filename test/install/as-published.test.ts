import { lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readRecords } from '../../src/main/store/records'
import { writeFiles } from '../support/environment'
import {
  below,
  catalogue,
  commit,
  entriesOf,
  git,
  install,
  pluginFiles,
  saved,
  skill,
  tarOf,
} from '../support/plugins'
import { sandbox } from '../support/sandbox'
import { skillText, zipOf } from './support'

const MANIFEST = '.claude-plugin/plugin.json'
const skillsOf = ({ components }) => components.filter(({ kind }) => kind === 'skill').map(({ name }) => name)
const warning = ({ diagnostics }, wanted) => diagnostics.find(({ code }) => code === wanted)?.message
const hashOf = ({ home }) => [...readRecords(home).values()][0].current.contentHash

/** A machine whose git takes these hosts for its own folder `host`. */
function withHosts(gitConfig = '', env = {}) {
  const machine = sandbox(env)
  const host = machine.folder('host')
  const rewrites = ['github.com', 'git.test'].map((name) => `insteadOf = https://${name}/`).join('\n')
  writeFileSync(join(machine.env.HOME, '.gitconfig'), `[url "file://${host}/"]\n${rewrites}\n${gitConfig}`)
  const repository = (name) => writeFiles(join(host, 'acme', `${name}.git`), { 'README.md': '' })
  return { machine, repository }
}

describe("a web page's address", () => {
  function branched() {
    const { machine, repository } = withHosts()
    const folder = repository('kit')
    const files = (text) => below('plugins/kit', pluginFiles('kit', { text }))
    const first = commit(folder, {
      ...files('one'),
      ...catalogue('shop', [{ name: 'kit', source: './plugins/kit' }]),
    })
    git(folder, 'tag', 'release')
    git(folder, 'checkout', '-qb', 'release/2.x')
    commit(folder, files('two'))
    git(folder, 'checkout', '-q', 'main')
    return { machine, folder, files, first }
  }

  test('is resolved against the branches and tags', async () => {
    const { machine, first } = branched()
    for (const [address, text] of [
      ['https://github.com/acme/kit/tree/release/2.x/plugins/kit', 'two'],
      ['https://github.com/acme/kit/tree/release/plugins/kit/.claude-plugin', 'one'],
      [`https://github.com/acme/kit/blob/release/2.x/plugins/kit/${MANIFEST}#L1`, 'two'],
      [`https://github.com/acme/kit/tree/${first}/plugins/kit`, 'one'],
    ])
      expect(skillText(await install(machine, address))).toBe(text)
    const one = await install(
      machine,
      'https://git.test/acme/kit/-/blob/release/2.x/plugins/kit/skills/tidy/SKILL.md',
    )
    expect([one.id, skillsOf(one)]).toEqual(['tidy', ['tidy']])
    const { stderr } = await machine.run(
      'plugins',
      'install',
      'https://github.com/acme/kit/tree/gone/plugins/kit',
    )
    expect(stderr).toContain('no branch, tag or commit "gone"')
  })

  test('is recorded as its branch and folder, which updates follow', async () => {
    const { machine, folder, files } = branched()
    await install(machine, 'https://git.test/acme/kit/src/branch/release/2.x/plugins/kit')
    expect([...readRecords(machine.home).values()][0].origin.source).toEqual({
      kind: 'git',
      url: 'https://git.test/acme/kit',
      ref: 'release/2.x',
      path: 'plugins/kit',
    })
    git(folder, 'checkout', '-q', 'release/2.x')
    commit(folder, files('three'))
    expect(skillText((await machine.json('plugins', 'update', 'kit')).plugins[0])).toBe('three')
  })

  test('of a catalogue names its marketplace, and travels in a team file', async () => {
    const { machine } = branched()
    const page = 'https://github.com/acme/kit/blob/release/2.x/.claude-plugin/marketplace.json'
    expect(skillText(await install(machine, 'kit', '--marketplace', page))).toBe('two')
    const file = join(machine.dir, 'team.json')
    await machine.json('export', file)
    await machine.json('plugins', 'uninstall', 'kit')
    await machine.json('sync', file, '--yes')
    await machine.json('plugins', 'update', 'kit')
    expect(skillText((await machine.json('plugins', 'inspect', 'kit')).plugins[0])).toBe('two')
  })
})

describe('a submodule', () => {
  function withSubmodules(files, urls) {
    const { machine, repository } = withHosts()
    const recorded = commit(repository('lib'), { 'skills/tidy/SKILL.md': skill('recorded') })
    commit(repository('lib'), { 'skills/tidy/SKILL.md': skill('later') })
    const folder = repository('kit')
    const sections = Object.entries(urls).map(
      ([path, url]) => `[submodule "${path}"]\npath = ${path}\nurl = ${url}\n`,
    )
    commit(folder, { ...files, '.gitmodules': sections.join('') })
    for (const path of Object.keys(urls))
      git(folder, 'update-index', '--add', '--cacheinfo', `160000,${recorded},${path}`)
    git(folder, 'commit', '-qm', 'Add submodules')
    return machine
  }
  const manifest = { [MANIFEST]: { name: 'kit', skills: './lib/skills' } }

  test('that the plugin needs is fetched at its recorded commit, and others are named', async () => {
    const machine = withSubmodules(below('p', manifest), { 'p/lib': '../lib.git', 'p/site': '../gone.git' })
    const plugin = await install(machine, 'acme/kit#:p')
    expect(skillText({ root: join(plugin.root, 'lib') })).toBe('recorded')
    expect(skillsOf(plugin)).toEqual(['tidy'])
    expect(plugin.diagnostics).toMatchObject([
      { code: 'missing-submodules', message: expect.stringMatching(/: site\.$/) },
    ])
  })

  test("is fetched where a skill names it, and not where only the repository's build does", async () => {
    const files = {
      ...pluginFiles('kit', { text: 'Run vendor/a/go.sh' }),
      'tsconfig.json': { include: ['vendor/b/x'] },
    }
    const plugin = await install(
      withSubmodules(files, { 'vendor/a': '../lib.git', 'vendor/b': '../lib.git' }),
      'acme/kit',
    )
    expect(warning(plugin, 'missing-submodules')).toMatch(/: vendor\/b\.$/)
  })

  test.each([
    ['holds the folder', {}, 'acme/kit#:lib/skills'],
    ['is part of a collection', {}, 'acme/kit'],
    [
      "is a marketplace's entry",
      catalogue('shop', [{ name: 'a', source: './lib' }]),
      'a --marketplace acme/kit',
    ],
  ])('that %s is fetched', async (_, files, args) => {
    expect(skillsOf(await install(withSubmodules(files, { lib: '../lib.git' }), ...args.split(' ')))).toEqual(
      ['tidy'],
    )
  })

  test.each([
    ['../gone.git', /submodule lib .*gone/],
    ['file:///somewhere/lib.git', /submodule lib .*on this computer/],
    ['ext::true', /submodule lib .*not a git URL/],
  ])('at %s fails the install that needs it', async (url, cause) => {
    const { stderr } = await withSubmodules(manifest, { lib: url }).run('plugins', 'install', 'acme/kit')
    expect(stderr).toMatch(cause)
  })
})

test('Git LFS files and garbled names are named', async () => {
  const machine = sandbox()
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 12345\n`
  const zip = await zipOf(entriesOf(pluginFiles('kit', { files: { 'model.bin': pointer, 'QQQQ.md': '' } })))
  const inGbk = Buffer.from(zip.toString('latin1').replaceAll('QQQQ', '\xcb\xb5\xc3\xf7'), 'latin1')
  const plugin = await install(machine, saved(machine, 'kit.zip', inGbk))
  expect(warning(plugin, 'lfs-files')).toContain('model.bin')
  expect(warning(plugin, 'garbled-names')).toMatch(/not in UTF-8.*\.md/)
})

test.each(['sha1', 'sha256'])('a %s repository is fetched where git defaults to SHA-256', async (format) => {
  const { machine, repository } = withHosts('', { GIT_DEFAULT_HASH: 'sha256' })
  git(repository('kit'), 'init', '-qb', 'main', `--object-format=${format}`)
  const id = commit(repository('kit'), pluginFiles('kit'))
  expect((await install(machine, 'acme/kit')).commit).toBe(id)
})

describe('without the privilege to make links', () => {
  const NO_LINKS = { NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, 'no-links.cjs'))}` }
  const files = {
    [`kit/${MANIFEST}`]: '{"name": "kit"}',
    'kit/CLAUDE.md': 'Rules',
    'shared/tidy/SKILL.md': skill('one'),
    'kit/real/b/SKILL.md': 'B',
  }
  const links = {
    'kit/AGENTS.md': 'CLAUDE.md',
    'kit/skills/tidy': '../../shared/tidy',
    'kit/skills/b': '../real/b',
    'kit/real/b/top': '../..',
    'kit/out': '../../..',
  }

  async function installed(kind, env) {
    const { machine, repository } = withHosts('[core]\nsymlinks = false', env)
    if (kind === 'archive') {
      const inKit = (entries) => entries.filter(({ path }) => path.startsWith('kit/'))
      const linked = Object.entries(links).map(([path, linkpath]) => ({
        path,
        type: 'SymbolicLink',
        linkpath,
      }))
      return {
        machine,
        plugin: await install(
          machine,
          saved(machine, 'kit.tar', tarOf(inKit([...entriesOf(files), ...linked]))),
        ),
      }
    }
    const folder = writeFiles(repository('kit'), files)
    mkdirSync(join(folder, 'kit/skills'))
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, path))
    commit(folder)
    return { machine, plugin: await install(machine, 'acme/kit#:kit') }
  }

  test.each([
    ['git', ['b', 'tidy']],
    ['archive', ['b']],
  ])('a plugin from %s is whole, and has the same hash', async (kind, skills) => {
    const [usual, limited] = [await installed(kind, {}), await installed(kind, NO_LINKS)]
    for (const { plugin } of [usual, limited]) {
      expect(skillsOf(plugin)).toEqual(skills)
      expect(readFileSync(join(plugin.root, 'AGENTS.md'), 'utf8')).toBe('Rules')
      expect(warning(plugin, 'dropped-file')).toContain('out was left out')
    }
    const isLink = ({ plugin }) => lstatSync(join(plugin.root, 'AGENTS.md')).isSymbolicLink()
    expect([isLink(usual), isLink(limited)]).toEqual([true, false])
    expect(hashOf(limited.machine)).toBe(hashOf(usual.machine))
    expect((await limited.machine.run('doctor')).status).toBe(0)
  })
})

test('a clone that git made without links gets its linked skills, and nothing from outside', async () => {
  const machine = sandbox()
  const origin = machine.folder('origin', {
    [`kit/${MANIFEST}`]: { name: 'kit' },
    'kit/real/b/SKILL.md': '---\nname: b\ndescription: B\n---\nB',
    'kit/plain': 'real/b',
    'shared/tidy/SKILL.md': skill('shared'),
  })
  machine.folder('private', { key: 'secret' })
  mkdirSync(join(origin, 'kit/skills'))
  const links = { 'skills/tidy': '../../shared/tidy', 'skills/b': '../real/b', out: '../../private' }
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(origin, 'kit', path))
  commit(origin)
  git(machine.dir, '-c', 'core.symlinks=false', 'clone', '-q', origin, 'clone')
  const source = join(machine.dir, 'clone/kit')
  expect(lstatSync(join(source, 'skills/b')).isFile()).toBe(true)

  expect(skillsOf((await machine.json('plugins', 'inspect', source)).plugins[0])).toEqual(['b', 'tidy'])
  const plugin = await install(machine, source)
  expect([skillsOf(plugin), skillText(plugin)]).toEqual([['b', 'tidy'], 'shared'])
  expect(warning(plugin, 'dropped-file')).toMatch(/^out was left out/)
  expect(readFileSync(join(plugin.root, 'plain'), 'utf8')).toBe('real/b')
})

test.each(['.claude-plugin', '.codex-plugin', '.cursor-plugin'])(
  'the folder %s stands for its plugin',
  async (name) => {
    const machine = sandbox()
    const root = machine.folder('kit', {
      [`${name}/plugin.json`]: { name: 'kit' },
      'skills/tidy/SKILL.md': skill('one'),
    })
    expect(skillsOf(await install(machine, join(root, name)))).toEqual(['tidy'])
  },
)
