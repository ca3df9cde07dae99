import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { hideValues, redactConfig } from '../../src/main/base/redact'
import { secretArguments, secretsOfSetting } from '../../src/main/launch/secret-parts'
import { unmask } from '../../src/main/services/refuse-mask'

const SEEDED = { seed: 13, numRuns: 200 }
const passwords = fc.stringMatching(/^Z[A-Za-z0-9%._~!+=-]{3,24}$/)
const keys = fc
  .tuple(fc.uint8Array({ minLength: 4, maxLength: 4 }), fc.constantFrom('hex', 'base64url'))
  .map(([seed, encoding]) => createHash('sha256').update(seed).digest(encoding).slice(0, 32))
const secretNames = fc.constantFrom('API_KEY', 'apiKey', 'DB_PASSWORD', 'client_secret', 'GH_TOKEN_2', 'Pwd')

const PLACES = [
  (name, value) => ['--config', JSON.stringify({ region: 'eu', auth: { [name]: value } })],
  (name, value) => ['--config', JSON.stringify(JSON.stringify({ [name]: value }))],
  (name, value) => [`Server=db;${name}=${value};Encrypt=true`],
  (name, value) => ['-c', `${name}=${value} node server.js`],
  (name, value) => ['-c', `export ${name}='${value}'; node server.js`],
  (name, value) => ['-c', `node server.js --${name} ${value} --quiet`],
  (name, value) => [`--${name}`, value],
  (name, value) => ['-e', `${name}=${value}`],
  (_, value) => ['-c', `proxy --header "Authorization: Bearer ${value}" --quiet`],
]

test('a named credential is hidden wherever an argument holds it, and where the server echoes it', () => {
  fc.assert(
    fc.property(fc.constantFrom(...PLACES), secretNames, passwords, (place, name, value) => {
      const args = place(name, value)
      expect(redactConfig({ args }).args.join(' ')).not.toContain(value)
      expect(secretArguments(args).some((secret) => secret.endsWith(value))).toBe(true)
    }),
    SEEDED,
  )
})

test('a random key is hidden without a name: in a path, as an argument and under any variable', () => {
  fc.assert(
    fc.property(keys, (key) => {
      const url = `https://hooks.test/api/mcp/${key}/sse`
      expect(redactConfig({ url, args: ['serve', key, url] })).toEqual({
        url: 'https://hooks.test/api/mcp/***/sse',
        args: ['serve', '***', 'https://hooks.test/api/mcp/***/sse'],
      })
      expect(secretsOfSetting('THING', key)).toEqual([key])
    }),
    SEEDED,
  )
})

test.each([
  ['DEFAULT_MODEL', 'gemini-2.5-flash-lite'],
  ['FALLBACK', 'claude-3-5-sonnet-20241022'],
  ['WEIGHTS', 'Llama-3.3-70B-Instruct-Q4_K_M'],
  ['NODE_ENV', 'production'],
  ['MAX_TOKENS', '4096'],
  ['JIRA_PROJECT_KEY', 'OPS'],
  ['TOOLSETS', 'repos,create_pull_request,getUserByName'],
  ['TOKEN_FILE', '/run/token'],
  ['GOOGLE_APPLICATION_CREDENTIALS', '/home/me/account.json'],
  ['AZURE_TENANT_ID', '123e4567-e89b-12d3-a456-426614174000'],
  ['BASE', 'https://api.test/v1/workspaces/knowledge-base'],
])('%s=%s is no secret', (name, value) => {
  expect(secretsOfSetting(name, value)).toEqual([])
})

test('ordinary arguments are shown as they were written', () => {
  const args = ['-y', '@scope/server-s3@1.20.3', 'git+https://host.test/a/b#nightly', '--max-tokens', '900']
  const script = ['-c', 'API_KEY=$API_KEY TOKEN=${TOKEN} node server.js']
  expect(redactConfig({ args: [...args, ...script] }).args).toEqual([...args, ...script])
})

test('a very short secret is hidden as a word, and leaves other words whole', () => {
  expect(hideValues('pin=a.c; a.cab, abc', ['a.c'])).toBe('pin=***; a.cab, abc')
})

test('an edited address keeps what its masks stood for', () => {
  fc.assert(
    fc.property(passwords, passwords, keys, (first, second, key) => {
      const stored = `https://me:${first}@old.test/${key}/mcp?a=${first}&b=${second}`
      const shown = redactConfig(stored)
      const edited = shown.replace('old', 'new').replace('a=***&b=***', 'b=***&c=1')
      expect(unmask(edited, shown, stored, 'url')).toBe(
        `https://me:${first}@new.test/${key}/mcp?b=${second}&c=1`,
      )
      expect(() => unmask(`${shown}&c=***`, shown, stored, 'url')).toThrow('only stands for a hidden value')
    }),
    SEEDED,
  )
})

test.each(['a', 'token=', 'token="', 'token=${', '://', 'a1', '--key ', 'pwd={;a=', ' '])(
  'a megabyte of %j is redacted without stalling',
  (piece) => {
    expect(redactConfig(piece.repeat(2 ** 20 / piece.length))).toBeTypeOf('string')
  },
)
