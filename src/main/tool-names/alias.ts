import { sha256 } from '../base'
import { SEPARATOR } from './spelling'

const DIGEST_LENGTH = 6

/**
 * A name of at most `longest` characters that depends on the full name alone, so it never moves.
 * The prefix gives way first, since the tool's own name tells a model more.
 */
export function aliasOf(name: string, longest: number): string {
  if (name.length <= longest) return name
  const room = longest - DIGEST_LENGTH - 1
  const tool = name.slice(name.indexOf(SEPARATOR))
  const prefixLength = Math.max(room - tool.length, Math.floor(room / 4))
  const shortened = (name.slice(0, -tool.length).slice(0, prefixLength) + tool).slice(0, room)
  const digest = parseInt(sha256(name).slice(0, 12), 16).toString(36).slice(-DIGEST_LENGTH)
  return `${shortened}-${digest}`
}
