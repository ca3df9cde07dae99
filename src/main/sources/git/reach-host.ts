import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode, isLoopback } from '../../base'
import { networkVariables, proxiesOf } from '../../environment'
import { currentHome } from '../../store'
import { runGit, type GitOptions } from './run-git'

/** Runs a git command that talks to the repository's host, with the user's proxy and certificates. */
export async function reachHost(
  { gitDir, url }: { gitDir: string; url: string },
  args: string[],
  options: GitOptions,
): Promise<string> {
  if (!/^https?:/i.test(url)) return runGit(gitDir, args, options)
  const variables = await networkVariables(currentHome())
  const { httpProxy, httpsProxy, noProxy } = proxiesOf(variables)
  // curl reads `http_proxy` only in lower case.
  const proxies = {
    http_proxy: httpProxy,
    https_proxy: httpsProxy,
    no_proxy: URL.canParse(url) && isLoopback(url) ? '*' : noProxy,
  }
  const env = { ...variables, ...Object.fromEntries(Object.entries(proxies).filter(([, value]) => value)) }
  try {
    return await runGit(gitDir, args, { ...options, env })
  } catch (error) {
    // Git takes one file of authorities, and ours would displace the one in the user's git config. So theirs goes first.
    if (errorCode(error) !== 'git-failed' || !/certificate/i.test((error as Error).message)) throw error
    const { certificateFiles, trustedCertificates } = await import('../../environment/certificates')
    const bundle = join(gitDir, 'authorities.pem')
    writeFileSync(bundle, trustedCertificates(certificateFiles(variables)).join('\n'))
    const withBundle = ['-c', 'http.schannelUseSSLCAInfo=true', ...args]
    return runGit(gitDir, withBundle, { ...options, env: { ...env, GIT_SSL_CAINFO: bundle } })
  }
}
