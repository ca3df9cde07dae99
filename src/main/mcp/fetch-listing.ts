import type { DiagnosticCode } from '../../shared/codes'
import type { Diagnostic } from '../../shared/components'
import { counted } from '../../shared/labels'
import { describeError, isObject, type JsonObject } from '../base'
import { isMethodNotFound } from './failures'
import type { Listing } from './listing'
import type { McpSession } from './session'

const PARTS = {
  tools: { method: 'tools/list', capability: 'tools', key: 'name', noun: 'tool' },
  prompts: { method: 'prompts/list', capability: 'prompts', key: 'name', noun: 'prompt' },
  resources: { method: 'resources/list', capability: 'resources', key: 'uri', noun: 'resource' },
  resourceTemplates: {
    method: 'resources/templates/list',
    capability: 'resources',
    key: 'uriTemplate',
    noun: 'resource template',
  },
} as const

type Part = keyof typeof PARTS

const MAX_PAGES = 2000
const MAX_ITEMS = 20_000
/** Tools are what matters: the other lists may hold them up this long, and may fail. */
const OTHER_LISTS_MS = 3000

export async function fetchListing(session: McpSession, signal?: AbortSignal): Promise<Listing> {
  const { capabilities, instructions } = session.greeting
  const diagnostics: Diagnostic[] = []
  const warn = (code: DiagnosticCode, message: string): void =>
    void diagnostics.push({ severity: 'warning', code, message })

  const fetchPart = async (part: Part): Promise<[Part, JsonObject[]]> => {
    const { method, capability, key, noun } = PARTS[part]
    const items = new Map<unknown, JsonObject>()
    let nameless = 0
    // Some servers declare nothing, and have tools all the same.
    const isOffered =
      capability in capabilities || (part === 'tools' && Object.keys(capabilities).length === 0)
    const limit = part === 'tools' ? signal : AbortSignal.timeout(OTHER_LISTS_MS)
    const cursors = new Set<unknown>()
    try {
      // The first page's cursor is undefined, so a missing cursor ends the loop as a repeated one does.
      for (let cursor: unknown; isOffered && !cursors.has(cursor);) {
        if (cursors.add(cursor).size > MAX_PAGES || items.size >= MAX_ITEMS) {
          warn('list-cut-short', `Only the first ${counted(items.size, noun)} are listed.`)
          break
        }
        const page = await session.request(method, cursor ? { cursor } : {}, { signal: limit })
        for (const item of Array.isArray(page[part]) ? page[part] : []) {
          if (!isObject(item) || typeof item[key] !== 'string') nameless++
          else if (!items.has(item[key])) items.set(item[key], item)
        }
        cursor = page.nextCursor || undefined
      }
    } catch (error) {
      if (isMethodNotFound(error)) return [part, []]
      if (part === 'tools') throw error
      warn('list-failed', `Its ${noun}s could not all be listed. ${describeError(error).message}`)
    }
    if (nameless > 0) warn('invalid-item', `Left out ${counted(nameless, noun)} without a ${key}.`)
    return [part, [...items.values()]]
  }

  const parts = Object.fromEntries(await Promise.all((Object.keys(PARTS) as Part[]).map(fetchPart)))
  return { ...(parts as Pick<Listing, Part>), capabilities, instructions, diagnostics }
}
