import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { parse } from 'ini'
import { ifExists, isLoopback, LIMITS, localPath, readText } from '../base'
import {
  certificateFiles,
  networkVariables,
  proxiesOf,
  trustedCertificates,
  userVariables,
} from '../environment'
import { currentHome } from '../store'

type Settings = Record<string, unknown>

/**
 * The registries, credentials, proxy and certificates that the user's npm would use, as pacote takes them.
 * A marketplace entry's own registry wins.
 */
export async function npmOptions(named?: string): Promise<Settings> {
  const variables = await networkVariables(currentHome())
  const fromVariables: Settings = Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) =>
      /^npm_config_/i.test(name) && value ? [[name.slice(11).toLowerCase().replaceAll('_', '-'), value]] : [],
    ),
  )
  const settings = { ...(await readNpmrc(fromVariables.userconfig)), ...fromVariables }
  const kept = Object.entries(settings).filter(
    ([key]) => key.startsWith('//') || (!named && /^(@.+:)?registry$/.test(key)),
  )
  const text = (key: string): string | undefined =>
    (typeof settings[key] === 'string' && settings[key]) || undefined
  const registry = named ?? text('registry')
  const { httpProxy, httpsProxy, noProxy } = proxiesOf(variables)
  const isLocal = registry && URL.canParse(registry) && isLoopback(registry)
  const cafile = text('cafile')
  const files = [...certificateFiles(variables), ...(cafile ? [localPath(cafile)].filter(existsSync) : [])]
  const inline = [settings.ca]
    .flat()
    .flatMap((ca) => (typeof ca === 'string' ? ca.replaceAll('\\n', '\n') : []))
  return {
    ...Object.fromEntries(kept),
    ...(registry && { registry }),
    proxy:
      text('https-proxy') ?? text('proxy') ?? (isLocal ? undefined : httpsProxy || httpProxy || undefined),
    noProxy: [settings.noproxy].flat().filter(Boolean).join() || noProxy || undefined,
    ca: [...trustedCertificates(files), ...inline],
  }
}

async function readNpmrc(named: unknown): Promise<Settings> {
  const file = typeof named === 'string' ? named : join(homedir(), '.npmrc')
  const text = ifExists(() => readText(file, LIMITS.manifestBytes)) ?? ''
  const values = await userVariables(currentHome(), { test: (name) => text.includes(`\${${name}`) })
  return parse(text.replace(/\$\{(\w+)\??\}/g, (_, name: string) => values[name] ?? ''))
}
