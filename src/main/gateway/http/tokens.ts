import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { PlugboardError, sha256 } from '../../base'
import { storedFile, withStoreLock, type Home } from '../../store'
import type { Audience } from '../scope'

/** A token decides whose policy applies and in which workspace, so a client cannot choose either. */
export interface TokenGrant extends Audience {
  token: string
}

export const grantsFile = storedFile<[Home], { grants: TokenGrant[] }>({
  path: (home) => join(home.dir, 'http-tokens.json'),
  version: 1,
  schema: z.object({
    grants: z.array(
      z.object({ token: z.string(), agent: z.optional(z.string()), workspace: z.optional(z.string()) }),
    ),
  }),
})

export function readGrants(home: Home): TokenGrant[] {
  return grantsFile(home).read()?.grants ?? []
}

export function findGrant(grants: TokenGrant[], token: string): TokenGrant | undefined {
  // Comparing digests gives nothing of a token away by its timing.
  const digest = sha256(token)
  return grants.find((grant) => sha256(grant.token) === digest)
}

/** Names a token without giving it away. */
export const idOf = ({ token }: TokenGrant): string => sha256(token).slice(0, 8)

export function revokeGrant(home: Home, id: string): Promise<TokenGrant> {
  return withStoreLock(home, () => {
    const grants = readGrants(home)
    const revoked = grants.find((grant) => idOf(grant) === id.trim().toLowerCase())
    if (!revoked)
      throw new PlugboardError('not-found', 'No token has that id.', {
        hint: 'See `plugboard gateway tokens`.',
      })
    grantsFile(home).write({ grants: grants.filter((grant) => grant !== revoked) })
    return revoked
  })
}

/** The same token each time, until `renew` replaces it. */
export function grantToken(
  home: Home,
  { agent, workspace }: Audience,
  { renew = false } = {},
): Promise<string> {
  return withStoreLock(home, () => {
    const grants = readGrants(home)
    const known = grants.find(
      (grant) => grant.agent?.toLowerCase() === agent && grant.workspace === workspace,
    )
    if (known && !renew) return known.token
    const token = randomBytes(32).toString('base64url')
    grantsFile(home).write({
      grants: [...grants.filter((grant) => grant !== known), { token, agent, workspace }],
    })
    return token
  })
}
