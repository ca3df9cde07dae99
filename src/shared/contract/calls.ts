import type { Call } from './call'
import { agentCalls } from './agents'
import { desktopCalls } from './desktop'
import { diagnosticsCalls } from './diagnostics'
import { discoverCalls } from './discover'
import { fileCalls } from './files'
import { gatewayCalls } from './gateway'
import { installCalls } from './install'
import { integrationCalls } from './integration'
import { optionCalls } from './options'
import { pluginCalls } from './plugins'
import { projectCalls } from './projects'
import { serverCalls } from './servers'
import { settingsCalls } from './settings'
import { toolCalls } from './tools'

/** Everything that the window can ask for. A call is named `feature.verb`. */
export const CALLS = {
  ...agentCalls,
  ...desktopCalls,
  ...diagnosticsCalls,
  ...discoverCalls,
  ...fileCalls,
  ...gatewayCalls,
  ...installCalls,
  ...integrationCalls,
  ...optionCalls,
  ...pluginCalls,
  ...projectCalls,
  ...serverCalls,
  ...settingsCalls,
  ...toolCalls,
}

export type CallName = keyof typeof CALLS
export type InputOf<Name extends CallName> =
  (typeof CALLS)[Name] extends Call<infer Input, unknown> ? Input : never
export type OutputOf<Name extends CallName> =
  (typeof CALLS)[Name] extends Call<unknown, infer Output> ? Output : never

/** A function for each call of one feature. */
export type HandlersOf<Feature extends string, Context> = {
  [Name in CallName & `${Feature}.${string}`]: (
    input: InputOf<Name>,
    context: Context,
  ) => OutputOf<Name> | Promise<OutputOf<Name>>
}
