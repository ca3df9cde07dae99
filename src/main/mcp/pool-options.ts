import type { JsonObject } from '../base'
import type { McpServer } from '../bundles'
import type { Effective } from '../settings'
import type { Home } from '../store'
import type { Listing } from './listing'
import type { RequestHandler } from './messages'

export interface PoolOptions {
  home: Home
  workspace?: string
  agent?: string
  /** What the agent offers of `elicitation`, `sampling` and `roots`. Asked at each start of a server. */
  capabilities?: () => JsonObject
  /** For what a server asks while no call with an `onRequest` is under way. */
  onRequest?: RequestHandler
  /** At a server's first start, and whenever its lists change. The cache is written first. */
  onListing?: (server: Effective<McpServer>, listing: Listing) => void
  /** Resource updates, redacted log messages and whatever else a server sends, but progress and list changes. */
  onNotification?: (server: Effective<McpServer>, method: string, params: JsonObject) => void
  onStateChange?: () => void
}
