import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeError, PlugboardError } from '../../src/main/base/errors'
import { redactArguments, redactConfig, redactText, redactUrl } from '../../src/main/base/redact'

test.each([
  ['https://ann:pw@host/mcp?key=abc', 'https://***@host/mcp?key=***'],
  ['https://token@host:8443/mcp', 'https://***@host:8443/mcp'],
  ['https://host/mcp?a=1&b=2&bare', 'https://host/mcp?a=***&b=***&***'],
  ['https://host/cb#access_token=abc', 'https://host/cb#access_token=***'],
  ['postgres://app:p@ss/w?rd@db:5432/shop', 'postgres://***@db:5432/shop'],
  ['postgres://app:pa/ss@db/shop', 'postgres://***@db/shop'],
  ['https://host/docs#setup', 'https://host/docs#setup'],
  ['https://host/@scope/name', 'https://host/@scope/name'],
  ['http://[::1]:80/@me', 'http://[::1]:80/@me'],
  ['https://${HOST}/mcp?key=${KEY}', 'https://${HOST}/mcp?key=***'],
])('%s is shown as %s', (url, shown) => {
  expect(redactUrl(url)).toBe(shown)
})

const secrets = fc.stringMatching(/^Z[A-Z0-9%._~!$()*+,;=-]{8,24}$/)
const words = fc.stringMatching(/^[a-z .,:()'"\n]{0,20}$/)

test('no user info or query value survives, wherever a URL stands in a text', () => {
  fc.assert(
    fc.property(secrets, words, words, (secret, before, after) => {
      for (const url of [`https://u:${secret}@h/x`, `wss://${secret}@h`, `https://h/x?a=1&key=${secret}`]) {
        expect(redactText(before + url + after)).not.toContain(secret)
      }
    }),
  )
})

test('a known secret is hidden as typed, URL-encoded and JSON-escaped', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 4 }), (tail) => {
      const secret = `Z${tail}`
      const log = `${secret} ${encodeURIComponent(secret)} ${JSON.stringify(secret)}`
      expect(redactText(log, [secret])).toBe('*** *** "***"')
    }),
  )
})

test('config shows which variable a value names, but never a value', () => {
  const server = {
    url: 'https://h/mcp?key=abc',
    args: ['--db', 'postgres://app:pw@db/shop', '--api-key', 'abc', '--token=abc', '--port', '80'],
    env: { REGION: 'east', PIN: 1234, KEY: '${KEY}', LOOSE: '${KEY:-abc}' },
    headers: { Authorization: 'Bearer ${TOKEN}', 'X-Key': 'abc' },
    oauth: { clientId: 'app', clientSecret: 'abc' },
  }
  expect(redactConfig({ mcp: { servers: { auth: server } } }).mcp.servers.auth).toEqual({
    url: 'https://h/mcp?key=***',
    args: ['--db', 'postgres://***@db/shop', '--api-key', '***', '--token=***', '--port', '80'],
    env: { REGION: '***', PIN: '***', KEY: '${KEY}', LOOSE: '***' },
    headers: { Authorization: 'Bearer ${TOKEN}', 'X-Key': '***' },
    oauth: { clientId: 'app', clientSecret: '***' },
  })
})

test.each([
  [['-e', 'DB_PASSWORD=abc', '-e', 'REGION=east'], '-e DB_PASSWORD=*** -e REGION=east'],
  [['--header', 'X-Team: abc', 'Authorization:Bearer abc'], '--header X-Team: *** Authorization:***'],
  [
    ['--header=Authorization: Bearer ${TOKEN}', '--auth', '--quiet'],
    '--header=Authorization: Bearer ${TOKEN} --auth --quiet',
  ],
])('the arguments %j are shown without their secrets', (args, shown) => {
  expect(redactArguments(args).join(' ')).toBe(shown)
})

test('errors are redacted, whoever threw them', () => {
  expect(new PlugboardError('x', 'No answer from https://a:b@h').message).toBe('No answer from https://***@h')
  expect(describeError(new Error('GET https://h/?k=v failed')).message).toBe('GET https://h/?k=*** failed')
})
