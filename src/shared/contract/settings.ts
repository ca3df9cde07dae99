import * as z from 'zod/mini'
import type { AgentSettings } from '../views/agents'
import type { ErrorView } from '../views/common'
import type { HookPackRow, HookResult } from '../views/content'
import type { SecretStorage } from '../views/options'
import type { SettingsView, TrustReview } from '../views/settings'
import { PROFILES } from '../views/tools'
import { takes, takesNothing } from './call'

export type Policy = Pick<AgentSettings, 'profile' | 'mode' | 'allow' | 'deny'>

/** Null removes a value, and an absent one stays as it is. */
export const policyChange = {
  profile: z.nullish(z.enum(PROFILES)),
  mode: z.nullish(z.enum(['all', 'search'])),
  allow: z.nullish(z.array(z.string())),
  deny: z.nullish(z.array(z.string())),
}

export type PolicyChange = z.infer<z.ZodMiniObject<typeof policyChange>>

export interface StorageView {
  folder: string
  configFile: string
  secretsFile: string
  secrets: Record<SecretStorage, number>
}

/** Empty while it is off. */
export interface HttpState {
  url?: string
  error?: ErrorView
}

/** The first of `servers` answers. */
export interface ContestedExtension {
  extension: string
  servers: string[]
}

/** Without one, the HTTP gateway takes its usual port, or else any that is free. */
export const port = z.nullish(z.int().check(z.gte(0), z.lte(65_535)))

const workspace = z.string()

export const settingsCalls = {
  'settings.storage': takesNothing().returns<StorageView>(),
  'settings.config': takesNothing().returns<unknown>(),
  /** Without `json`, the key is removed. */
  'settings.setConfig': takes({ key: z.string(), json: z.optional(z.string()) }).returns(),
  'settings.removedKeys': takesNothing().returns<string[]>(),
  'settings.restoreKey': takes({ key: z.string() }).returns(),
  'settings.forgetKey': takes({ key: z.string() }).returns(),
  'settings.policy': takesNothing().returns<Policy>(),
  'settings.setPolicy': takes(policyChange).returns(),
  'settings.effective': takes({ workspace: z.optional(workspace) }).returns<SettingsView>(),
  /** Undefined where the workspace has nothing that needs trust. */
  'settings.reviewTrust': takes({ workspace }).returns<TrustReview | undefined>(),
  /** Without `hash`, the trust is taken back. */
  'settings.trust': takes({ workspace, hash: z.optional(z.string()) }).returns(),
  'settings.contestedExtensions': takesNothing().returns<ContestedExtension[]>(),
  'settings.chooseLanguageServer': takes({ extension: z.string(), serverId: z.string() }).returns(),
  'settings.http': takesNothing().returns<HttpState>(),
  'settings.serveHttp': takes({ on: z.boolean(), port }).returns(),
  'settings.hookPacks': takesNothing().returns<HookPackRow[]>(),
  'settings.emitHookEvent': takes({ event: z.string(), context: z.string() }).returns<HookResult[]>(),
}
