import { existsSync, readFileSync } from 'node:fs'
import tls from 'node:tls'
import type { Variables } from './variables'

/** Debian and Alpine, Fedora, openSUSE, macOS. Node can ask the system itself only from 22.15 on. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
]
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g

/** The files of certificates that the user has named. As Node does, it passes over one that is not there. */
export function certificateFiles({ NODE_EXTRA_CA_CERTS, SSL_CERT_FILE }: Variables): string[] {
  return [NODE_EXTRA_CA_CERTS, SSL_CERT_FILE].filter((file) => file !== undefined).filter(existsSync)
}

/** Node's own authorities, the system's, and those in `files`. */
export function trustedCertificates(files: string[]): string[] {
  const system = (tls as { getCACertificates?: (kind: 'system') => string[] }).getCACertificates?.('system')
  const bundles = system ? files : [...SYSTEM_BUNDLES.filter(existsSync).slice(0, 1), ...files]
  const read = bundles.flatMap((file) => readFileSync(file, 'latin1').match(CERTIFICATE) ?? [])
  const all = [...tls.rootCertificates, ...(system ?? []), ...read]
  return [...new Map(all.map((text) => [text.replace(/\s/g, ''), text])).values()]
}
