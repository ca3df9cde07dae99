import { ToolSchema } from '@modelcontextprotocol/sdk/types.js'
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { toolRepairer } from '../../src/main/gateway/catalogue/repair'
import { badOutputSchemas } from '../../src/main/mcp/output-schemas'

const KEYWORDS =
  'type properties required items anyOf enum pattern $ref $defs minimum exclusiveMinimum nullable id $id dependencies not a'
const FIELDS = 'title description annotations icons execution _meta'
const oneOf = (words) => fc.constantFrom(...words.split(' '))

const { schema } = fc.letrec((tie) => ({
  schema: fc.dictionary(oneOf(KEYWORDS), tie('value'), { maxKeys: 3 }),
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(
      'object',
      'string',
      'text',
      '(',
      '#',
      '#/$defs/a',
      'other.json',
      true,
      false,
      null,
      1,
      [],
    ),
    fc.array(tie('value'), { maxLength: 2 }),
    tie('schema'),
  ),
}))

/** Each of `lists` is the tools of one server. */
async function repaired(...lists) {
  const repair = toolRepairer()
  const checked = await Promise.all(lists.map((tools) => badOutputSchemas(tools)))
  return lists.flatMap((tools, index) =>
    tools.map((tool) => repair(tool, { badOutputSchemas: checked[index] })),
  )
}

/** As the SDK's client does, at a first list and at a second. */
function expectAccepted(tools) {
  const validator = new AjvJsonSchemaValidator()
  for (const { definition } of [...tools, ...structuredClone(tools)]) {
    expect(ToolSchema.safeParse(definition).error).toBeUndefined()
    if (definition.outputSchema) validator.getValidator(definition.outputSchema)
  }
}

const withOutput = (output, index = 0) => ({
  name: `t${index}`,
  inputSchema: { type: 'object' },
  outputSchema: { ...output, type: 'object' },
})

test('whatever a server lists, the SDK’s client accepts the repaired tools', async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  const extras = fc.dictionary(oneOf(FIELDS), fc.jsonValue({ maxDepth: 2 }))
  const tools = fc.array(fc.tuple(schema, schema, extras), { minLength: 10, maxLength: 10 })
  await fc.assert(
    fc.asyncProperty(tools, async (parts) => {
      const list = parts.map(([inputSchema, output, fields], index) => ({
        ...withOutput(output, index),
        inputSchema,
        ...fields,
      }))
      expectAccepted(await repaired(list))
    }),
    { numRuns: 150 },
  )
})

test('an $id that two servers use costs neither its tools, nor gives one the schema of the other', async () => {
  const $id = 'https://example.test/item'
  const outputs = [
    { $id, required: ['a'] },
    { $id, required: ['b'] },
    { properties: { item: { $id, type: 'string' } } },
    { properties: { a: { $id: 'twice', type: 'string' }, b: { $id: 'twice', type: 'number' } } },
    { dependencies: { a: { $ref: '#/nowhere' } } },
    { $id, required: ['a'] },
  ]
  const kept = (tools) => tools.flatMap(({ definition }, index) => (definition.outputSchema ? index : []))
  for (const [order, expected] of [
    [outputs, [0, 5]],
    [outputs.slice(2), [0]],
  ]) {
    const tools = await repaired(...order.map((output) => [withOutput(output)]))
    expectAccepted(tools)
    expect(kept(tools)).toEqual(expected)
  }
})

test('a sound tool passes untouched, with fields that we do not know', async () => {
  const node = {
    type: ['object', 'null'],
    properties: { id: { pattern: '^\\p{L}+$' }, next: { $ref: '#/$defs/node' } },
  }
  const tool = {
    name: 'tree',
    future: { field: 1 },
    annotations: { destructiveHint: true, vendor: 'x' },
    inputSchema: { type: 'object', oneOf: [{ required: ['a'] }] },
    outputSchema: { type: 'object', additionalProperties: { $ref: '#/$defs/node' }, $defs: { node } },
  }
  expect(await repaired([tool])).toEqual([{ definition: tool }])
})
