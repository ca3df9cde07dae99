import * as z from 'zod/mini'
import { child, didYouMean } from '../base'

/** Below this, there is no room even for the tools that find what is on demand. */
export const SMALLEST_BUDGET = 500

const strings = z.optional(z.array(z.string()))
const mapOf = <T extends z.ZodMiniType>(value: T) => z.optional(z.record(z.string(), value))
const oneOf = <const Words extends string[]>(...words: Words) =>
  z.optional(z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(words)))

const policyShape = {
  profile: oneOf('coding', 'messaging', 'minimal', 'full'),
  allow: strings,
  deny: strings,
  mode: oneOf('all', 'search'),
}

/** A mistyped `deny` must not pass as no deny list at all. Keys that resemble none of ours are ignored. */
function refuseSlips(...keys: string[]): z.core.$ZodCheck<object> {
  return z.superRefine((value: object, context) => {
    for (const key of Object.keys(value).filter((written) => !keys.includes(written))) {
      const hint = didYouMean(key.toLowerCase(), keys)
      if (hint)
        context.addIssue({ code: 'custom', path: [key], message: `unknown key. ${hint}`, input: value })
    }
  })
}

/** Nor must rules that stand one level too high. `placeOf` gives the right place of such a key. */
function refuseMisplaced(placeOf: (key: string, value: unknown) => string | false): z.core.$ZodCheck<object> {
  return z.superRefine((value: object, context) => {
    for (const [key, inner] of Object.entries(value)) {
      const place = placeOf(key, inner)
      if (place)
        context.addIssue({
          code: 'custom',
          path: [key],
          message: `it belongs under "${place}"`,
          input: value,
        })
    }
  })
}

const rulesInTools = refuseMisplaced((key) => (key === 'allow' || key === 'deny') && 'tools')
const agentsInEntries = refuseMisplaced(
  (key, value) => !['entries', 'defaults'].includes(key) && child(value, 'tools') !== undefined && 'entries',
)

/** Ids are in lower case, but one that was typed by hand may not be. */
export function byId<T extends z.ZodMiniType>(entry: T): z.ZodMiniType<Record<string, z.output<T>>> {
  const fold = z.transform((written: Record<string, z.output<T>>, { issues }) => {
    if (Object.keys(written).every((key) => key === key.toLowerCase())) return written
    const folded = new Map<string, z.output<T>>()
    for (const [key, value] of Object.entries(written)) {
      const id = key.toLowerCase()
      const message = `${id} is there twice, in two spellings. Keep one`
      if (folded.has(id)) issues.push({ code: 'custom', path: [key], message, input: written })
      folded.set(id, value)
    }
    return Object.fromEntries(folded)
  })
  return z.pipe(z.record(z.string(), entry), fold)
}

export const toolPolicySchema = z.looseObject(policyShape).check(refuseSlips('profile', 'allow', 'deny'))

const pluginEntrySchema = z.looseObject({
  enabled: z.optional(z.boolean()),
  /** Components that are switched off, such as `skill:tidy`. */
  disabled: strings,
  /** Values that are not sensitive. */
  options: mapOf(z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])),
})

/** In tokens. */
const budget = z.optional(z.int().check(z.gte(SMALLEST_BUDGET)))

const agentEntrySchema = z
  .looseObject({
    tools: z.optional(toolPolicySchema),
    /** Longer tool names reach this agent as shortened aliases. */
    maxToolNameLength: z.optional(z.int().check(z.gte(16), z.lte(64))),
    /** Ids of plugins that are not served to this agent. */
    withoutPlugins: strings,
    /** Likewise, of the user's own servers. */
    withoutServers: strings,
    contextBudget: budget,
  })
  .check(refuseSlips('tools'), rulesInTools)

/** The user's `settings`, and a workspace's file. */
export const settingsSchema = z.looseObject({
  plugins: z.optional(
    z.looseObject({ entries: z.optional(byId(z.looseObject({ enabled: z.optional(z.boolean()) }))) }),
  ),
  mcpServers: mapOf(z.looseObject({})),
  lspServers: mapOf(z.looseObject({})),
  tools: z.optional(toolPolicySchema),
})

/** The user's choices for one project. Its rules narrow those for all projects. */
const projectSchema = z.looseObject({
  plugins: z.optional(byId(z.boolean())),
  tools: z.optional(toolPolicySchema),
  agents: z.optional(
    z.looseObject({ entries: z.optional(byId(z.looseObject({ tools: z.optional(toolPolicySchema) }))) }),
  ),
})

export const configSchema = z
  .looseObject({
    plugins: z.optional(z.looseObject({ entries: z.optional(byId(pluginEntrySchema)) })),
    mcp: z.optional(z.looseObject({ servers: mapOf(z.looseObject({})) })),
    /** `extensions` picks the server id for an extension that several claim. */
    lsp: z.optional(z.looseObject({ extensions: mapOf(z.string()) })),
    tools: z.optional(toolPolicySchema),
    agents: z.optional(z.looseObject({ entries: z.optional(byId(agentEntrySchema)) }).check(agentsInEntries)),
    settings: z.optional(settingsSchema),
    /** By each project's root: the plugins that are switched on or off there. */
    projects: mapOf(projectSchema),
    /** What plugins may list up front in each agent, and the ids of those that come first. */
    context: z.optional(z.looseObject({ budget, pinned: strings })),
  })
  .check(refuseSlips('tools', 'agents'), rulesInTools)

export type Config = z.infer<typeof configSchema>
export type ProjectEntry = z.infer<typeof projectSchema>
export type Settings = z.infer<typeof settingsSchema>
export type ToolPolicy = z.infer<z.ZodMiniObject<typeof policyShape>>
export type PluginEntry = z.infer<typeof pluginEntrySchema>
