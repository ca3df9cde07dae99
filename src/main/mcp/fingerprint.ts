import { own, sha256 } from '../base'
import { variablesOf, type LspServer, type McpServer } from '../bundles'
import { optionSecret, readSecretRecords, secretOwners, signInName } from '../secrets'
import type { Effective } from '../settings'
import type { Home } from '../store'

/** Changes with a server's definition, version, options, account or trusted project, and with nothing else. */
export function fingerprintOf(home: Home, server: Effective<McpServer | LspServer>): string {
  const { description, path, disabled, ...definition } = server.spec
  const keys = variablesOf(server.spec).map(({ placeholder }) => placeholder.key)
  const secrets = keys.flatMap((key) => secretOwners(server).map((owner) => optionSecret(owner, key)))
  if ('url' in server.spec) secrets.push(signInName(home, { ...server, spec: server.spec }))
  const records = secrets.length > 0 ? readSecretRecords(home) : {}

  const facts = [
    definition,
    // A remote server does not change with the plugin that names it.
    'url' in definition ? undefined : server.plugin?.contentHash,
    keys.map((key) => own(server.plugin?.optionValues, key)),
    secrets.flatMap((name) => records[name]?.revision ?? []),
    // A trusted project may supply the program, which makes it another server.
    ...('command' in definition && server.project?.trusted ? [server.project.workspace] : []),
  ]
  return sha256(JSON.stringify(facts)).slice(0, 24)
}
