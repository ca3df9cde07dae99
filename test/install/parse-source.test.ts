import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseSource } from '../../src/main/sources/parse-source'
import { placeOf } from '../../src/main/sources/place'
import { sandbox } from '../support/sandbox'
import { writeFiles } from '../support/environment'
import { below, commit, git, install, pluginFiles } from '../support/plugins'

const SHA = 'a'.repeat(40)
const GITHUB = 'https://github.com/acme/kit.git'

test.each([
  ['acme/kit', { kind: 'git', url: GITHUB }],
  [' github.com/acme/kit/ ', { kind: 'git', url: GITHUB }],
  ['acme/kit@v1', { kind: 'git', url: GITHUB, ref: 'v1' }],
  ['acme/kit#release/2', { kind: 'git', url: GITHUB, ref: 'release/2' }],
  [`acme/kit#${SHA}:plugins/a`, { kind: 'git', url: GITHUB, sha: SHA, path: 'plugins/a' }],
  ['acme/kit#:plugins/a', { kind: 'git', url: GITHUB, path: 'plugins/a' }],
  ['https://github.com/acme/kit/tree/main/plugins/a', { kind: 'git', url: GITHUB, page: 'main/plugins/a' }],
  [
    'www.github.com/acme/kit/blob/a/b/caf%C3%A9+1/SKILL.md?plain=1#L3',
    { kind: 'git', url: GITHUB, page: 'a/b/café+1/SKILL.md' },
  ],
  [
    'https://raw.githubusercontent.com/acme/kit/refs/heads/main/SKILL.md',
    { kind: 'git', url: GITHUB, page: 'refs/heads/main/SKILL.md' },
  ],
  ['https://github.com/acme/kit?tab=readme-ov-file#install', { kind: 'git', url: GITHUB }],
  ['<https://github.com/acme/kit#readme>', { kind: 'git', url: GITHUB }],
  ['https://github.com/acme/kit/releases', { kind: 'git', url: GITHUB }],
  ['https://github.com/acme/kit/releases/tag/v1', { kind: 'git', url: GITHUB, page: 'v1' }],
  ['https://github.com/acme/kit/pull/7/files', { kind: 'git', url: GITHUB, ref: 'refs/pull/7/head' }],
  ['`/plugin marketplace add acme/kit`', { kind: 'git', url: GITHUB }],
  [`git clone ${GITHUB}`, { kind: 'git', url: GITHUB }],
  [
    'https://git.test/a/src/kit/-/tree/main/x?ref_type=heads',
    { kind: 'git', url: 'https://git.test/a/src/kit', page: 'main/x' },
  ],
  [
    'https://git.test/a/kit/src/branch/main/x',
    { kind: 'git', url: 'https://git.test/a/kit', page: 'refs/heads/main/x' },
  ],
  ['bitbucket.org/a/kit/src/main/x/', { kind: 'git', url: 'https://bitbucket.org/a/kit', page: 'main/x' }],
  [
    'https://git.sr.ht/~a/kit/tree/main/item/x',
    { kind: 'git', url: 'https://git.sr.ht/~a/kit', page: 'main/x' },
  ],
  [
    'https://dev.azure.com/a/b/_git/kit?path=/x&version=GBdev/1',
    { kind: 'git', url: 'https://dev.azure.com/a/b/_git/kit', ref: 'dev/1', path: 'x' },
  ],
  ['gitlab:a/b/kit#v1', { kind: 'git', url: 'https://gitlab.com/a/b/kit', ref: 'v1' }],
  ['https://git.test/a/b/tree/kit.git', { kind: 'git', url: 'https://git.test/a/b/tree/kit.git' }],
  [
    'https://github.com/acme/kit/blob/main/a.zip',
    { kind: 'archive', location: 'https://github.com/acme/kit/raw/main/a.zip' },
  ],
  [
    'https://github.com/acme/kit/releases/download/v1/a.zip',
    { kind: 'archive', location: 'https://github.com/acme/kit/releases/download/v1/a.zip' },
  ],
  ['git@example.com:acme/kit.git#dev', { kind: 'git', url: 'git@example.com:acme/kit.git', ref: 'dev' }],
  ['git+ssh://example.com/kit', { kind: 'git', url: 'ssh://example.com/kit' }],
  [
    'https://example.com/KIT.ZIP?v=1#sha256=ab',
    { kind: 'archive', location: 'https://example.com/KIT.ZIP?v=1', sha256: 'ab' },
  ],
  ['npm:@acme/kit@^2', { kind: 'npm', spec: '@acme/kit@^2' }],
])('reads %s', (typed, source) => {
  expect(parseSource(typed)).toEqual(source)
})

test.each(['', './gone', '/gone/kit', 'downloads/kit.zip', '--upload-pack=x', 'ext::sh -c x'])(
  'takes %j for no source, and so contacts no host',
  (typed) => expect(() => parseSource(typed)).toThrow('There is no file or folder'),
)

test.each([
  ['acme/tools/plugins/kit', 'acme/tools#:plugins/kit'],
  ['github:acme/tools/kit/', 'acme/tools#:kit'],
  ['acme/tools/tree/main/kit', 'https://github.com/acme/tools/tree/main/kit'],
])('refuses %s, and names %s', (typed, form) => {
  expect(() => parseSource(typed)).toThrow(
    expect.objectContaining({ hint: expect.stringContaining(`"${form}"`) }),
  )
})

test('the form that a refusal names for a folder of a repository installs it', async () => {
  const machine = sandbox()
  commit(machine.folder('host/acme/tools.git'), below('plugins/kit', pluginFiles('kit')))
  const standIn = `[url "file://${machine.dir}/host/"]\ninsteadOf = https://github.com/\n`
  writeFiles(machine.userHome, { '.gitconfig': standIn })
  machine.env.GIT_ALLOW_PROTOCOL = 'file'
  const { hint } = await machine.failure('plugins', 'install', 'acme/tools/plugins/kit')
  expect((await install(machine, /"(.*)"/.exec(hint)[1])).id).toBe('kit')
})

test('tells a local folder, archive and bare repository apart', () => {
  const machine = sandbox()
  const folder = machine.folder('a#b', { 'kit.tgz': '' })
  git(machine.dir, 'init', '--bare', 'bare')
  expect(parseSource(folder)).toEqual({ kind: 'folder', path: folder })
  expect(parseSource(join(folder, 'kit.tgz')).kind).toBe('archive')
  expect(parseSource(join(machine.dir, 'bare')).kind).toBe('git')
})

test('one repository is one place, however it is spelled', () => {
  const spellings = ['acme/kit#v2', 'https://me:pw@github.com/acme/kit/', 'git@github.com:acme/kit.git']
  expect(new Set(spellings.map((typed) => placeOf(parseSource(typed)))).size).toBe(1)
  expect(placeOf(parseSource('acme/kit#:a'))).not.toBe(placeOf(parseSource('acme/kit#:b')))
})

test.each(['.claude-plugin', '.claude-plugin/plugin.json', 'SKILL.md'])('takes %s for its plugin', (path) => {
  const folder = sandbox().folder('kit', { '.claude-plugin/plugin.json': {}, 'SKILL.md': '' })
  expect(parseSource(join(folder, path))).toEqual({ kind: 'folder', path: folder })
})
