import * as z from 'zod/mini'
import type { CommandId } from '../commands'
import type { ErrorView } from '../views/common'
import type { InstallRequest } from '../views/review'
import { takes, takesNothing } from './call'
import { port } from './settings'

export const THEMES = ['system', 'light', 'dark'] as const

const preferences = {
  theme: z.optional(z.enum(THEMES)),
  staysInTray: z.optional(z.boolean()),
  servesHttp: z.optional(z.boolean()),
  httpPort: port,
  checksDaily: z.optional(z.boolean()),
  skipsFirstRun: z.optional(z.boolean()),
}

export const preferencesSchema = z.object(preferences)

/** What only the window cares about, and so is not in the config. */
export type Preferences = z.infer<typeof preferencesSchema>

/** What a `plugboard://` link asks to have reviewed, or why it was refused. */
export type OpenedLink = { request: InstallRequest } | { error: ErrorView }

export const integrationCalls = {
  'integration.preferences': takesNothing().returns<Preferences>(),
  'integration.setPreferences': takes(preferences).returns(),
  /** The link that was opened last, once. */
  'integration.takeLink': takesNothing().returns<OpenedLink | undefined>(),
  'integration.registerLinks': takesNothing().returns(),
  'integration.chooseTeamFile': takesNothing().returns<string | undefined>(),
  /** Straight to the clipboard: the page never sees the token. */
  'integration.copyHttpToken': takes({
    agent: z.optional(z.string()),
    workspace: z.optional(z.string()),
    renew: z.optional(z.boolean()),
  }).returns(),
}

/** What menus, the tray and links send to the page. */
export interface IntegrationEvents {
  command: CommandId
  link: undefined
}
