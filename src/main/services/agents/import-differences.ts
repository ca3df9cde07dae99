// What a user would miss, once an agent gets a plugin or server from Plugboard in place of its own.
import { readdirSync } from 'node:fs'
import type { Agent, TheirPlugin } from '../../agents'
import { ifExists, type JsonObject } from '../../base'
import { someOf, type BundleSummary } from '../../bundles'
import { describeRule, type RulesOn } from './import-rules'

const ONLY_NATIVE = ['app', 'native-code', 'other']

/** Whether it acts by itself, as a hook or a standing rule does. */
export function actsUnasked({ automation }: BundleSummary): boolean {
  return automation.some(({ kind }) => kind === 'hook' || kind === 'rule')
}

export function pluginDifferences(
  agent: Agent,
  rulesOn: RulesOn,
  theirs: TheirPlugin,
  summary: BundleSummary,
  hasAutomation: boolean,
): string[] {
  const { dataFolder } = theirs
  const lost = summary.counts.filter(({ kind, isPrograms }) => ONLY_NATIVE.includes(kind) && !isPrograms)
  const differences = [
    !hasAutomation &&
      summary.automation.length > 0 &&
      !actsUnasked(summary) &&
      'Its inline shell commands, permissions and programs work only once you switch on its automation.',
    lost.length > 0 &&
      `It has parts that work only where ${agent.name} installed it itself, such as apps, themes or policies.`,
    dataFolder &&
      ifExists(() => readdirSync(dataFolder))?.length &&
      `What it has stored in ${dataFolder} is not copied.`,
    ...summary.mcpServers.flatMap(({ name }) =>
      rulesOn(name, theirs).map((rule) => describeRule(agent, rule)),
    ),
  ]
  return [...new Set(differences.filter((text) => typeof text === 'string'))]
}

/** What a new import lacks until the user supplies it. */
export function credentialsLeft({ name }: Agent, { options, mcpServers }: BundleSummary): string[] {
  const secrets = options.filter(({ sensitive }) => sensitive).map(({ key }) => key)
  return [
    ...(secrets.length > 0
      ? [`Enter ${someOf(secrets)} again, since the secrets of ${name} are not read.`]
      : []),
    ...(mcpServers.some((server) => 'url' in server && maySignIn(server)) ? [SIGN_IN_AGAIN] : []),
  ]
}

export const SIGN_IN_AGAIN = 'If you had signed in to it, sign in again.'

export function maySignIn({ url, headers = {} }: { url?: unknown; headers?: unknown }): boolean {
  return Boolean(url) && Object.keys(headers as JsonObject).length === 0
}
