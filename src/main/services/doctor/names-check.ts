import { renamePatiently } from '../../base'
import { policiesIn, previewNames, type NamedServer } from '../../gateway'
import { readSetup } from '../../settings'
import { editLockedConfig, recoveryPath, withStoreLock, type ConfigEdit, type StoreLock } from '../../store'
import { namesFile, SEPARATOR, tableOf, writeNames } from '../../tool-names'
import { together, type Check } from './check'
import { isDamaged } from './index-checks'

export const damagedNames: Check<undefined> = {
  find(home) {
    const file = namesFile(home)
    if (!isDamaged(file)) return []
    const finding = {
      id: 'damaged-store:names.json',
      severity: 'error',
      code: 'damaged-store',
      message: `${file.path} is damaged.`,
      path: file.path,
      repair: 'Rebuild it',
    } as const
    return [{ subject: undefined, finding }]
  },

  mend: together((home) =>
    withStoreLock(home, (lock) => (isDamaged(namesFile(home)) ? rebuild(lock) : undefined)),
  ),
}

function rebuild(lock: StoreLock): string {
  const { home } = lock
  const spare = namesFile(home, 'spare').readIfWhole()
  const table = tableOf(spare ?? { prefixes: {}, tools: {} })
  if (!spare) {
    const servers = previewNames(readSetup(home), table)
    editLockedConfig(lock, (config) =>
      policiesIn(config).flatMap(([path, { deny = [] }]): ConfigEdit[] => {
        const wider = new Set([...deny, ...deny.flatMap((rule) => forEveryNamesake(rule, servers))])
        return wider.size > new Set(deny).size ? [[[...path, 'deny'], [...wider]]] : []
      }),
    )
  }
  renamePatiently(namesFile(home).path, recoveryPath(home, 'names.json'))
  writeNames(lock, table)
  return spare
    ? 'Every tool keeps its name'
    : 'Names were given afresh, and a deny rule now covers each tool that it could have meant. Check your allow lists'
}

/** Nothing says any longer which of `db` and `db-2` a rule meant. */
function forEveryNamesake(rule: string, servers: NamedServer[]): string[] {
  const unnumbered = (name: string): string => name.toLowerCase().replace(/(-\d+)+$/, '')
  const [, prefix = '', tool = ''] = /^(.+?)(?:__(.*)|\*)$/.exec(rule.trim()) ?? []
  return servers
    .filter((named) => unnumbered(named.prefix) === unnumbered(prefix))
    .flatMap((named) => {
      const same = named.prefix + SEPARATOR + (tool || '*')
      return [same, ...[...named.names.values()].filter((name) => unnumbered(name) === unnumbered(same))]
    })
}
