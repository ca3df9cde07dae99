import { homedir } from 'node:os'
import { resolve } from 'node:path'
import type { OptionSpec, OptionValue } from '../../../shared/components'
import { PlugboardError } from '../../base'

const YES = /^(true|yes|on|1)$/i
const NO = /^(false|no|off|0)$/i

/** What was typed, as the option's type. No error quotes the value, which may be a secret. */
export function readOptionValue(spec: OptionSpec, typed: OptionValue): OptionValue {
  if (!spec.multiple) return readOne(spec, String(typed).trim())
  const items = Array.isArray(typed) ? typed : String(typed).split(',')
  return items.flatMap((item) => (item.trim() ? String(readOne(spec, item.trim())) : []))
}

function readOne(
  { key, type, choices, min = -Infinity, max = Infinity }: OptionSpec,
  text: string,
): OptionValue {
  const refuse = (wanted: string): never => {
    throw new PlugboardError('invalid-option', `${key} must be ${wanted}.`)
  }
  if (text.includes('\0')) refuse('text')
  if (choices) {
    const choice =
      choices.find((other) => other === text) ??
      choices.find((other) => other.toLowerCase() === text.toLowerCase())
    text = choice ?? refuse(`one of ${choices.join(', ')}`)
  }
  switch (type) {
    case 'boolean':
      return YES.test(text) || (NO.test(text) ? false : refuse('true or false'))
    case 'number': {
      const number = Number(text)
      if (!Number.isFinite(number)) refuse('a number')
      return number < min ? refuse(`at least ${min}`) : number > max ? refuse(`at most ${max}`) : number
    }
    case 'directory':
    case 'file':
      // The server runs in another folder, and no shell will expand `~` for it.
      return resolve(text.replace(/^~(?=$|[\\/])/, homedir))
    default:
      return text
  }
}
