// Refreshes one sign-in. The issuer may take the old token back at once, so the new one must be saved even if
// whoever asked has quit or been killed meanwhile. That is why this is a process of its own.
import { json } from 'node:stream/consumers'
import { describeError, PlugboardError, redactText } from '../../base'
import { renewSecret } from '../../secrets'
import { currentHome, type Home } from '../../store'
import { endOf, withGrantLock, type Grant } from './grant'
import { describeRefusal, textIn } from './issuer-fetch'
import type { RefreshOrder } from './refresh'
import { askForTokens, withTokens } from './tokens'

/** Only these mean that the sign-in is over. Any other failure may pass, and erases nothing. */
const FINAL_REFUSAL = /^(invalid_(grant|client)|unauthorized_client|(bad|invalid)_refresh_token)$/
const REFUSES_SCOPE = /^invalid_(scope|request)$/

async function refresh(): Promise<void> {
  const home = currentHome()
  const { name, stale } = (await json(process.stdin)) as RefreshOrder
  await withGrantLock(home, name, () =>
    renewSecret(home, name, async (stored) => {
      const grant = JSON.parse(stored) as Grant
      if (!grant.refreshToken || grant.accessToken !== stale) return undefined
      const renewed = await withNewTokens(home, grant).catch((error) =>
        failed(grant, describeError(error).message),
      )
      return { value: JSON.stringify(renewed), endsAt: endOf(renewed) }
    }),
  )
}

async function withNewTokens(home: Home, grant: Grant): Promise<Grant> {
  const form = { grant_type: 'refresh_token', refresh_token: grant.refreshToken }
  // Some issuers narrow a token whose scope is not repeated, and others refuse to hear it again.
  let answer = await askForTokens(home, grant, { ...form, scope: grant.scope })
  const refusedWith = (codes: RegExp): boolean => codes.test(textIn(answer.fields.error) ?? '')
  if (grant.scope && refusedWith(REFUSES_SCOPE)) answer = await askForTokens(home, grant, form)
  const renewed = withTokens(grant, answer)
  if (renewed) return renewed
  if (!refusedWith(FINAL_REFUSAL)) throw new Error(describeRefusal(answer, 'token'))
  return { ...grant, accessToken: undefined, refreshToken: undefined, refreshAt: undefined }
}

function failed({ refreshToken = '', client }: Grant, cause: string): never {
  const shown = redactText(cause, [refreshToken, client.client_secret ?? ''])
  throw new PlugboardError('refresh-failed', `The sign-in could not be refreshed. ${shown}`, {
    hint: 'You are still signed in. Try again in a moment.',
  })
}

process.stdout.on('error', () => {})
refresh().then(
  () => process.exit(0),
  (error) => process.stdout.write(JSON.stringify(describeError(error)), () => process.exit(1)),
)
