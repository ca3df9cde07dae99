import { homedir, release } from 'node:os'
import { APP_VERSION, describeError, redactText } from '../../base'
import type { Home } from '../../store'
import { getConfig } from '../config'
import { gatewayStatus } from '../gateway/status'
import { readActivity } from '../logs'
import { listPlugins } from '../plugins/list'
import { listProblems } from './problems'
import { doubtStore } from './store-findings'

/** Redacted text for a bug report. A part that cannot be read gives its error, and the rest still comes. */
export async function diagnosticsReport(home: Home, project?: string): Promise<string> {
  doubtStore()
  const sections: Record<string, () => string[] | Promise<string[]>> = {
    Plugins: async () =>
      (await listPlugins(home)).map(({ id, version, format, origin, enabled }) =>
        line(id, version, format, `from ${origin}`, enabled ? 'on' : 'off'),
      ),
    Problems: async () =>
      (await listProblems(home, { project })).map(({ severity, plugin, agent, path, message }) =>
        line(severity, plugin?.id ?? agent?.id, path, message),
      ),
    Gateways: () =>
      gatewayStatus(home).gateways.map(({ transport, agent, client, problem, servers }) =>
        line(transport, agent, client, problem?.message, ...servers.map(({ id, phase }) => `${id} ${phase}`)),
      ),
    'Recent failures': () =>
      readActivity(home)
        .filter(({ kind, outcome }) => kind === 'crash' || kind === 'start-failed' || outcome === 'error')
        .map(({ at, kind, serverId, tool, message }) => line(at, kind, serverId, tool, message)),
    Config: () => [JSON.stringify(getConfig(home).value, null, 2)],
  }

  const parts = [
    line(
      `Plugboard ${APP_VERSION}`,
      `${process.platform} ${release()} ${process.arch}`,
      `Node ${process.version}`,
    ),
  ]
  for (const [title, read] of Object.entries(sections)) {
    const lines = await Promise.resolve()
      .then(read)
      .catch((error: unknown) => [describeError(error).message])
    parts.push(`## ${title}\n${lines.join('\n') || 'None.'}`)
  }
  return redactText(parts.join('\n\n')).replaceAll(homedir(), '~')
}

function line(...facts: (string | undefined)[]): string {
  return facts.filter(Boolean).join(' · ')
}
