import type { Diagnostic } from '../../shared/components'
import type { JsonObject } from '../base'

// Each item is the server's own JSON, unknown fields and all. Only the field that names it is checked.

export interface ListedTool extends JsonObject {
  name: string
}

interface ListedPrompt extends JsonObject {
  name: string
}

interface ListedResource extends JsonObject {
  uri: string
}

interface ListedTemplate extends JsonObject {
  uriTemplate: string
}

/** All that a server offers, with its secrets hidden. */
export interface Listing {
  tools: ListedTool[]
  prompts: ListedPrompt[]
  resources: ListedResource[]
  resourceTemplates: ListedTemplate[]
  capabilities: JsonObject
  instructions?: string
  /** The tools whose output schema does not compile. Absent where the schemas were never checked. */
  badOutputSchemas?: string[]
  /** What had to be left out, and why. */
  diagnostics: Diagnostic[]
}
