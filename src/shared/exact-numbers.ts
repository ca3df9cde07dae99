// JavaScript would round a 64-bit id, and write 1.0 as 1. From where JSON is read to where it is written
// again, such a number is a marked string, which passes through the MCP SDKs and our caches as it is.

const MARK = 'plugboard-number-5f1c9a7e:'
const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`
const MARKED = new RegExp(String.raw`(?<!\\)"${MARK}(${NUMBER})"(?!:)`, 'g')
const MAY_CHANGE = /(?:^|[:,[])\s*(?:-0|-?\d{1,15}[.eE]|-?\d{16})/
const EXACT_DIGITS = 15

/** What a tool takes and gives. Elsewhere the SDKs need numbers, so only a change of value is prevented. */
const PAYLOAD_KEYS = ['"arguments"', '"structuredContent"']

/** JSON text in which the numbers that would not survive are marked. `isPayload` keeps every spelling. */
export function markNumbers(json: string, isPayload = false): string {
  if (!MAY_CHANGE.test(json)) return json
  const token = new RegExp(String.raw`["{}[\]]|${NUMBER}`, 'g')
  let [marked, copied, lastString] = ['', 0, '']
  let depthInPayload = Number(isPayload)
  for (let found; (found = token.exec(json));) {
    const [text] = found
    if (text === '"') {
      token.lastIndex = endOfString(json, found.index)
      lastString = json.slice(found.index, token.lastIndex)
    } else if (text === '{' || text === '[') {
      if (depthInPayload > 0 || PAYLOAD_KEYS.includes(lastString)) depthInPayload++
    } else if (text === '}' || text === ']') {
      if (depthInPayload > 0) depthInPayload--
    } else if (String(Number(text)) !== text && (depthInPayload > 0 || !keepsItsValue(text))) {
      marked += `${json.slice(copied, found.index)}"${MARK}${text}"`
      copied = token.lastIndex
    }
  }
  return marked + json.slice(copied)
}

/** JSON text with each marked number as it was written. */
export function unmarkNumbers(json: string): string {
  return json.includes(MARK) ? json.replace(MARKED, '$1') : json
}

/** The same for a text that is one value, such as a header. */
export function unmarkText(text: string): string {
  return text.startsWith(MARK) ? text.slice(MARK.length) : text
}

export function stringifyExactly(value: unknown, indent?: number): string {
  return unmarkNumbers(JSON.stringify(value, null, indent))
}

/** For code that works with the values itself. */
export function withPlainNumbers<T>(value: T): T {
  const json = JSON.stringify(value)
  return json?.includes(MARK) ? (JSON.parse(unmarkNumbers(json)) as T) : value
}

function keepsItsValue(number: string): boolean {
  const [digits = '', exponent = '0'] = number.split(/e/i)
  return digits.replace(/\D/g, '').length <= EXACT_DIGITS && Math.abs(Number(exponent)) < 290
}

function endOfString(json: string, start: number): number {
  for (let quote = start; (quote = json.indexOf('"', quote + 1)) >= 0;) {
    let before = quote - 1
    while (json[before] === '\\') before--
    if ((quote - before) % 2 === 1) return quote + 1
  }
  return json.length
}
