import * as z from 'zod/mini'
import { ifExists, isObject, LIMITS, parseJson, PlugboardError, readText, validate } from '../../base'
import { pluginId } from '../../bundles'
import { byId, toolPolicySchema } from '../../store'
import { savedNamesSchema } from '../../tool-names'

/** Format 1 had no instances, and its content hashes took in execute bits. It is still read. */
export const TEAM_FORMAT = 2

const text = z.optional(z.string())
const commit = z.optional(z.string().check(z.regex(/^[\da-f]{40}([\da-f]{24})?$/)))

const sourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('folder'), path: z.string(), within: text }),
  z.object({ kind: z.literal('link'), path: z.string() }),
  z.object({ kind: z.literal('archive'), location: z.string(), sha256: text }),
  z.object({ kind: z.literal('git'), url: z.string(), ref: text, sha: text, path: text, page: text }),
  z.object({ kind: z.literal('npm'), spec: z.string(), registry: text }),
])

const pluginSchema = z
  .object({
    /** Absent where only the marketplace can say where the files are. */
    source: z.optional(sourceSchema),
    marketplace: z.optional(z.object({ name: z.string(), source: z.string() })),
    entry: z.optional(z.record(z.string(), z.unknown())),
    /** In place of an entry that may hold secrets, which is then read from the marketplace. */
    entryHash: text,
    instanceOf: text,
    version: text,
    commit,
    contentHash: z.optional(z.string().check(z.minLength(1))),
    enabled: z.boolean(),
    disabled: z.optional(z.array(z.string())),
  })
  .check(
    z.refine(({ source, marketplace }) => source ?? marketplace, 'it names no source or marketplace'),
    z.refine(({ source, contentHash }) => contentHash ?? source?.kind === 'link', 'it has no contentHash'),
  )

// An id becomes a folder's name.
const idSchema = z
  .string()
  .check(z.refine((id) => pluginId(...(id.split('@', 2) as [string, string?])) === id))

const teamSchema = z.object({
  plugboard: z.literal([1, TEAM_FORMAT]),
  plugins: z.record(idSchema, pluginSchema),
  toolNames: savedNamesSchema,
  tools: toolPolicySchema,
  agents: byId(z.object({ tools: toolPolicySchema })),
})

export type TeamFile = z.infer<typeof teamSchema>
export type TeamPlugin = z.infer<typeof pluginSchema>

export function readTeamFile(file: string): TeamFile {
  const written = ifExists(() => readText(file, LIMITS.catalogueBytes))
  if (written === undefined) {
    throw new PlugboardError('not-found', `There is no ${file}.`, {
      hint: 'Name the file that `plugboard export` wrote on the machine whose set-up you want.',
    })
  }
  const value = parseJson(written, file)
  const format = isObject(value) ? value.plugboard : undefined
  if (typeof format !== 'number') {
    throw new PlugboardError('invalid-team-file', `${file} is not a team file that Plugboard exported.`)
  }
  if (format > TEAM_FORMAT) {
    throw new PlugboardError('newer-team-file', `${file} was written by a newer Plugboard.`, {
      hint: 'Update Plugboard.',
    })
  }
  return validate(teamSchema, value, file, 'invalid-team-file')
}
