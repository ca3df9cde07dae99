// Folder in, `Bundle` out, with one adapter for each format.
export { automationOf } from './automation'
export { digestOf, effectOf, effectsOf, isUsable, type Runnable } from './effects'
export { displayFacts, mergeFacts, type DisplayFacts } from './facts/display'
export { manifestFacts } from './facts/manifest'
export { objectIn, type File } from './folder/tree-files'
export { Tree } from './folder/tree'
export { PLUGIN_MANIFESTS } from './formats/registry'
export { listensTo } from './hook-events'
export { pluginId, slugOf } from './identity'
export { CATALOGUE_PATHS, catalogueFiles, marketplaceRoot } from './known-places'
export {
  isTypedCommand,
  listingSizeOf,
  LONGEST_DESCRIPTION,
  NOTHING_LISTED,
  together,
  type ListingSize,
} from './listing-size'
export {
  SHARES_FOLDER,
  type Bundle,
  type BundleSettings,
  type Dependency,
  type Dialect,
  type Hook,
  type HookPack,
  type HookSet,
  type LspServer,
  type McpServer,
  type OAuthSettings,
  type Program,
  type RemoteServer,
  type Rule,
  type Skill,
  type StdioServer,
  type Subagent,
} from './model'
export {
  DATA_VARIABLES,
  expand,
  PROJECT_VARIABLES,
  ROOT_VARIABLES,
  variablesOf,
  type NamedPath,
  type Placeholder,
} from './placeholders'
export { readBundle, READER_VERSION } from './read-bundle'
export { readLspEntry } from './servers/lsp-entry'
export { readMcpEntry } from './servers/mcp-entry'
export { inUsualSpelling } from './servers/usual-spelling'
export { isToolSet, summarise, type BundleSummary } from './summary'
export { INLINE_SHELL, readPartText } from './text'
export { defined, listOf, nonEmpty, objectOf, someOf, textOf, textsOf, uniqueBy } from './values'
