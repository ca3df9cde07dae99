import { within } from '../../base'
import { SEPARATOR } from '../../tool-names'
import type { AgentSession } from '../session/session'

/** New names wait for the store's lock, and a greeting must not. */
const PATIENCE_MS = 2000

/** What the servers tell a model about themselves, from the cache: no server is started for a greeting. */
export async function instructionsOf(session: AgentSession): Promise<string | undefined> {
  const catalogue = await within(PATIENCE_MS, session.catalogue.current()).catch(() => undefined)
  if (!catalogue) return undefined
  const serversByText = new Map<string, string[]>()
  for (const { prefix, listing } of catalogue.reachable) {
    const text = listing?.instructions
    if (text?.trim()) serversByText.set(text, [...(serversByText.get(text) ?? []), prefix])
  }
  const sections = [...serversByText].map(([text, prefixes]) => {
    const tools = prefixes.map((prefix) => `${prefix}${SEPARATOR}*`).join(', ')
    return `## ${prefixes.join(', ')} (tools named ${tools})\n\n${text}`
  })
  // Ours come first, since some agents cut the text short.
  const ours = session.providers.flatMap((provider) => provider.instructions?.(catalogue.scope) ?? [])
  return [...ours, ...sections].join('\n\n') || undefined
}
