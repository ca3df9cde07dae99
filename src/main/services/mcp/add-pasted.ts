import { isObject, own, parseJson, PlugboardError } from '../../base'
import { inUsualSpelling, readMcpEntry } from '../../bundles'
import { readSetup } from '../../settings'
import { readConfig, type Home } from '../../store'
import { refuseMask } from '../refuse-mask'
import { setServer } from './edit'

interface Pasted {
  json: string
  /** For JSON that holds one bare entry. */
  name: string
  replace: boolean
}

/** Adds the servers in JSON from a README or an agent's config, and returns their ids. One bad entry adds none. */
export async function addPastedServers(home: Home, { json, name, replace }: Pasted): Promise<string[]> {
  const entries = entriesIn(json, name.trim())
  const existing = readConfig(home).mcp?.servers
  for (const [name, entry] of entries) {
    if (!name.trim()) throw new PlugboardError('usage', 'This server needs a name.')
    readMcpEntry(name, refuseMask(isObject(entry) ? inUsualSpelling(entry) : entry, name))
  }
  const [taken] = entries.find(([name]) => own(existing, name)) ?? []
  if (taken && !replace) throw new PlugboardError('namesake', `You have a server called "${taken}" already.`)
  const rival = readSetup(home).mcpServers.find(
    ({ id, layer, spec }) =>
      layer === 'bundle' && entries.some(([name]) => name === spec.name || name === id),
  )
  if (rival && !replace) {
    throw new PlugboardError(
      'namesake',
      `${rival.owners.join(', ')} has a server called "${rival.spec.name}".`,
      {
        hint: 'Yours would be used in its place. Give yours another name to have both.',
      },
    )
  }

  const ids: string[] = []
  for (const [name, entry] of entries) ids.push((await setServer(home, name, entry)).id)
  return ids
}

function entriesIn(json: string, name: string): [string, unknown][] {
  // READMEs put it in a code fence, and often show only the member, as in `"memory": {…}`.
  const text = json
    .trim()
    .replace(/^```\w*|```$/g, '')
    .trim()
  let value = parseJson(text.startsWith('"') ? `{${text}\n}` : text, 'The text')
  for (const wrapper of ['mcp', 'mcpServers', 'servers']) {
    if (isObject(value) && isObject(value[wrapper]) && !isEntry(value[wrapper])) value = value[wrapper]
  }
  const entries = isObject(value)
    ? Object.entries(value).filter(([key, entry]) => key !== 'inputs' || isObject(entry))
    : []
  if (entries.length > 0) return isEntry(value) ? [[name, value]] : entries
  throw new PlugboardError('invalid-input', 'The text holds no server.', {
    hint: 'Paste an object with `mcpServers`, or one entry with `command` or `url`.',
  })
}

function isEntry(value: unknown): boolean {
  return isObject(value) && Object.values(value).some((field) => typeof field === 'string')
}
