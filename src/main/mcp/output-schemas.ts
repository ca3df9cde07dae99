import { withPlainNumbers } from '../../shared/exact-numbers'
import { isObject, type JsonObject } from '../base'
import type { Listing } from './listing'

/**
 * The tools from whose output schema no validator can be built. SDK clients build them all as they list,
 * and fail the whole list for one. Verdicts of an `earlier` listing are kept, since compiling is slow.
 */
export async function badOutputSchemas(tools: Listing['tools'], earlier?: Listing): Promise<string[]> {
  const verdicts = new Map<string, boolean>()
  const wasBad = earlier?.badOutputSchemas && new Set(earlier.badOutputSchemas)
  if (wasBad)
    for (const { name, outputSchema } of earlier.tools)
      verdicts.set(JSON.stringify(outputSchema), !wasBad.has(name))

  const bad: string[] = []
  let compiles: ((schema: JsonObject) => boolean) | undefined
  for (const { name, outputSchema } of tools) {
    if (!isObject(outputSchema)) continue
    const text = JSON.stringify(outputSchema)
    if (!verdicts.has(text)) verdicts.set(text, (compiles ??= await loadCompiler())(outputSchema))
    if (!verdicts.get(text)) bad.push(name)
  }
  return bad
}

async function loadCompiler(): Promise<(schema: JsonObject) => boolean> {
  const [{ Ajv }, { default: addFormats }] = await Promise.all([import('ajv'), import('ajv-formats')])
  // The options of the SDK's clients.
  const ajv = addFormats(new Ajv({ strict: false, validateSchema: false, allErrors: true, logger: false }))
  return (schema) => {
    try {
      ajv.compile(withPlainNumbers(schema))
      return true
    } catch {
      return false
    } finally {
      // No schema may lean on another's `$id`.
      ajv.removeSchema()
    }
  }
}
