import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { aliasOf } from '../../src/main/tool-names/alias'
import { assignNames } from '../../src/main/tool-names/assign'
import { followNames } from '../../src/main/gateway/follow-names'
import { giveNames, namesFile, readNames, tableOf } from '../../src/main/tool-names/remembered'
import { adoptNames, exportNames } from '../../src/main/tool-names/transfer'
import { policyOf } from '../../src/main/gateway/policy'
import { sandbox } from '../support/sandbox'
import cases from './tool-names.json'

const emptyTable = () => ({ prefixes: new Map(), tools: new Map() })
const claim = (id, name, ...tools) => ({ ids: [id], name, tools })
const claimsOf = (servers, tag = '') =>
  servers.map(({ key, tools }, index) => claim(tag + index, key, ...tools))

function named(claims, table = emptyTable()) {
  assignNames(table, claims)
  return claims
    .flatMap(({ ids, name, tools }) =>
      [...new Set(tools)].map((tool) => [table.tools.get(table.prefixes.get(ids[0]))?.get(tool), name, tool]),
    )
    .filter(([exposed]) => exposed)
    .sort(([a], [b]) => (a < b ? -1 : 1))
}

test.each(cases)('names follow the rules: $title', ({ servers, expected }) => {
  expect(named(claimsOf(servers))).toEqual(expected)
})

describe('for any servers', () => {
  const word = fc.oneof(
    fc.string({ unit: fc.constantFrom('a', 'A', '_', '-', '.', '2'), maxLength: 4 }),
    fc.string({ unit: 'binary', maxLength: 80 }),
    fc.string({ maxLength: 2 }).map((end) => 'x'.repeat(62) + end),
  )
  const servers = fc.array(fc.record({ key: word, tools: fc.array(word) }))

  test('every tool gets a safe name of its own', () => {
    fc.assert(
      fc.property(servers, (all) => {
        const names = named(claimsOf(all)).map(([name]) => name)
        for (const name of names) expect(name).toMatch(/^[A-Za-z][\w-]{0,63}$/)
        const count = all.flatMap(({ tools }) => [...new Set(tools)].filter((tool) => tool.trim())).length
        expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(count)
      }),
    )
  })

  test('the order of a server’s tools changes nothing', () => {
    fc.assert(
      fc.property(servers, (all) => {
        const reversed = all.map(({ key, tools }) => ({ key, tools: tools.toReversed() }))
        expect(named(claimsOf(reversed))).toEqual(named(claimsOf(all)))
      }),
    )
  })

  test('servers that come later move no name', () => {
    fc.assert(
      fc.property(servers, servers, (first, later) => {
        const table = emptyTable()
        const before = named(claimsOf(first), table)
        named([...claimsOf(later, 'later'), ...claimsOf(first)], table)
        expect(named(claimsOf(first), table)).toEqual(before)
      }),
    )
  })

  test('aliases fit, are safe and stay apart', () => {
    fc.assert(
      fc.property(servers, fc.integer({ min: 16, max: 64 }), (all, longest) => {
        const aliases = named(claimsOf(all)).map(([name]) => aliasOf(name, longest))
        for (const alias of aliases) expect(alias).toMatch(new RegExp(`^[A-Za-z][\\w-]{0,${longest - 1}}$`))
        expect(new Set(aliases).size).toBe(aliases.length)
      }),
    )
  })
})

test('an alias shortens the prefix before the tool’s own name', () => {
  expect(aliasOf('warehouse-reports-europe__quarterly_inventory_by_region', 48)).toMatch(
    /^warehouse-__quarterly_inventory_by_region-\w{6}$/,
  )
})

test('a shared server keeps its prefix when its first owner goes', () => {
  const table = emptyTable()
  named([{ ids: ['a/slack', 'b/slack'], name: 'slack', tools: ['post'] }], table)
  expect(named([claim('b/slack', 'slack', 'post')], table)[0][0]).toBe('slack__post')
})

test('owners that come to differ get a prefix each', () => {
  const table = emptyTable()
  named([{ ids: ['a/slack', 'b/slack'], name: 'slack', tools: ['post'] }], table)
  const names = named([claim('a/slack', 'slack', 'post'), claim('b/slack', 'slack', 'post')], table)
  expect(names.map(([name]) => name)).toEqual(['slack-2__post', 'slack__post'])
})

describe('on disk', () => {
  test('a removed server’s prefix is not given to another', async () => {
    const { home } = sandbox()
    await giveNames(home, [claim('a/db', 'db', 'drop')])
    const table = await giveNames(home, [claim('b/db', 'db', 'drop')])
    expect(table.prefixes.get('b/db')).toBe('db-2')
  })

  test('servers named at the same moment get different prefixes', async () => {
    const { home } = sandbox()
    await Promise.all([1, 2, 3, 4].map((n) => giveNames(home, [claim(`${n}/db`, 'db', 'get')])))
    expect([...readNames(home).prefixes.values()].sort()).toEqual(['db', 'db-2', 'db-3', 'db-4'])
  })

  test('names of built-in properties are names like any other', async () => {
    const { home } = sandbox()
    await giveNames(home, [claim('__proto__', 'constructor', '__proto__')])
    expect(readNames(home).tools.get('constructor').get('__proto__')).toBe('constructor__tool-__proto__')
  })

  test('two damaged copies are an error, since new names could slip past a deny rule', async () => {
    const { home } = sandbox()
    await giveNames(home, [claim('db', 'db')])
    for (const { path } of [namesFile(home), namesFile(home, 'spare')]) writeFileSync(path, '{"format":1,')
    await expect(giveNames(home, [])).rejects.toMatchObject({ code: 'damaged-store' })
  })

  test('names travel to another machine, where those already given stay', async () => {
    const [here, there] = [sandbox().home, sandbox().home]
    await giveNames(here, [claim('a/db', 'db', 'get'), claim('b/db', 'db', 'get'), claim('a/web', 'web')])
    await giveNames(there, [claim('mine/web', 'web')])

    const table = readNames(there)
    adoptNames(table, tableOf(exportNames(here)))
    expect(table.tools.get('db-2').get('get')).toBe('db-2__get')
    expect([table.prefixes.get('mine/web'), table.prefixes.get('a/web')]).toEqual(['web', 'web-2'])
  })
})

test('adopting the names of many servers goes over the table no more often than for a few', () => {
  const passes = (count) => {
    const theirs = emptyTable()
    const claims = Array.from({ length: count }, (_, index) => claim(`p${index}/db`, 'db', 'get'))
    assignNames(theirs, claims)
    const ours = emptyTable()
    assignNames(ours, [claim('mine', 'db', 'get')])
    const spies = [vi.spyOn(ours.prefixes, 'values'), vi.spyOn(ours.tools, 'values')]
    adoptNames(ours, theirs)
    expect(new Set([...ours.prefixes].map(([, prefix]) => prefix)).size).toBe(count + 1)
    return spies.map((spy) => spy.mock.calls.length)
  }
  expect(passes(200)).toEqual(passes(2))
})

test('a rule that follows its names denies the same tools on another machine', () => {
  const servers = fc.shuffledSubarray(['a/db', 'b/db', 'c/db', 'c/web'], { minLength: 1 })
  const tableFor = (ids) => {
    const table = tableOf({ prefixes: {}, tools: {} })
    assignNames(
      table,
      ids.map((id) => claim(id, id.slice(2), 'get', 'a.b', 'a b')),
    )
    return table
  }
  const rule = fc.constantFrom(
    'db__get',
    'DB-2__*',
    'db__a-b-2',
    'db-3__a*',
    'web__*',
    '*__get',
    'bundle-mcp',
  )
  const deniedIn = (table, policy, ids) =>
    ids.flatMap((id) =>
      [...table.tools.get(table.prefixes.get(id))]
        .filter(([, name]) => policyOf([{ source: 'tools', policy }]).denialOf(name, 'bundle-mcp'))
        .map(([tool]) => `${id} ${tool}`)
        .sort(),
    )
  fc.assert(
    fc.property(servers, servers, fc.array(rule, { maxLength: 2 }), (theirIds, ourIds, deny) => {
      const [theirs, ours] = [tableFor(theirIds), tableFor(ourIds)]
      adoptNames(ours, theirs)
      const followed = followNames({ deny }, theirs, ours)
      expect(deniedIn(ours, followed, theirIds)).toEqual(
        expect.arrayContaining(deniedIn(theirs, { deny }, theirIds)),
      )
    }),
    { numRuns: 300 },
  )
})
