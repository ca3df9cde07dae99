import { inMiB, LIMITS, PlugboardError } from '../base'
import { inSeconds } from '../launch'
import { UpstreamError } from './messages'

export const TRY_AGAIN = 'Try again in a moment.'

export function seeLog(id: string): string {
  return `See \`plugboard mcp logs ${id}\`.`
}

/** The request never reached the server, so it is safe to send again on a new connection. */
export class Undelivered extends PlugboardError {}

export function tooLarge(): PlugboardError {
  return new PlugboardError(
    'too-large',
    `The server sent a message larger than the limit of ${inMiB(LIMITS.messageBytes)}.`,
    {
      hint: 'Ask it for less at a time.',
    },
  )
}

export function timedOut(milliseconds: number): PlugboardError {
  return new PlugboardError('timeout', `The server did not answer within ${inSeconds(milliseconds)}.`, {
    hint: 'If it is stuck, run `plugboard gateway restart`. If it is slow, raise `requestTimeoutMs` in its entry.',
  })
}

export const METHOD_NOT_FOUND = -32601
/** Signs of 2026-07-28: its name, its codes for a missing header and an unsupported version, or what it adds to a request. */
const MODERN_REFUSAL = /2026-07-28|-3202[02]\b|_meta|protocol.?version|mcp-method/i

export function isMethodNotFound(error: unknown): boolean {
  return error instanceof UpstreamError && error.code === METHOD_NOT_FOUND
}

/** Protocol 2026-07-28 has no handshake, so a server that knows no other refuses ours. */
export function refusesHandshake(error: unknown): boolean {
  let said = ''
  if (error instanceof UpstreamError) said = JSON.stringify([error.code, error.message, error.data])
  else if (error instanceof PlugboardError && /^(http|server)-error$/.test(error.code)) said = error.message
  return isMethodNotFound(error) || MODERN_REFUSAL.test(said)
}
