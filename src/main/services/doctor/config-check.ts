import { existsSync } from 'node:fs'
import { describeError, errorCode, writeFileAtomically } from '../../base'
import {
  editConfig,
  isLink,
  readConfig,
  readRecords,
  rootOf,
  withStoreLock,
  type Config,
  type ConfigEdit,
} from '../../store'
import { together, type Check } from './check'

/**
 * A lost config is replaced by one with every plugin off, since its rules are unknown. A dangling link is
 * left to the user.
 */
export const missingConfig: Check<undefined> = {
  find(home) {
    try {
      readConfig(home)
      return []
    } catch (error) {
      if (errorCode(error) !== 'missing-config' || isLink(home.config)) throw error
      const { code, message } = describeError(error)
      const repair = 'Make a new one, with every plugin switched off'
      return [{ subject: undefined, finding: { id: code, severity: 'error', code, message, repair } }]
    }
  },

  mend: together((home) =>
    withStoreLock(home, () => {
      if (existsSync(home.config)) return undefined
      const present = readRecords(home).filter((record) => existsSync(rootOf(home, record)))
      const entries = Object.fromEntries(present.map(({ id }) => [id, { enabled: false }]))
      writeFileAtomically(home.config, `${JSON.stringify({ plugins: { entries } }, null, 2)}\n`, {
        mode: 0o600,
      })
      return 'Set your tool policy again before you switch the plugins on'
    }),
  ),
}

/** `type: "http"` is another vendor's spelling of `transport: "streamable-http"`. */
export const httpAlias: Check<string> = {
  find: (home) =>
    aliasedServers(readConfig(home)).map(({ key }) => ({
      subject: key,
      finding: {
        id: `http-alias:${key}`,
        severity: 'warning',
        code: 'http-alias',
        message: `${key} has "type": "http", which is written "transport": "streamable-http" here.`,
        path: home.config,
        repair: 'Rewrite it',
      },
    })),

  mend: together((home, keys) =>
    editConfig(home, (config) =>
      aliasedServers(config)
        .filter(({ key }) => keys.includes(key))
        .flatMap(({ path, transport }): ConfigEdit[] => [
          [[...path, 'transport'], transport ?? 'streamable-http'],
          [[...path, 'type'], undefined],
        ]),
    ),
  ),
}

function aliasedServers({ mcp, settings }: Config): { key: string; path: string[]; transport: unknown }[] {
  const lists = [
    [['mcp', 'servers'], mcp?.servers],
    [['settings', 'mcpServers'], settings?.mcpServers],
  ] as const
  return lists.flatMap(([parent, servers = {}]) =>
    Object.entries(servers)
      .filter(([, { type }]) => typeof type === 'string' && type.toLowerCase() === 'http')
      .map(([name, { transport }]) => ({
        key: [...parent, name].join('.'),
        path: [...parent, name],
        transport,
      })),
  )
}
