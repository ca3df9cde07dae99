import type { JsonObject } from '../base'

const PAIR = /^([A-Za-z][\w-]{0,99}): +(\S.*)((?:\n {2}\S.*)*)\n*$/
const QUOTED = /^"([^"\\]*)"$|^'([^']*)'$/
const NOT_TEXT = /^(?:true|false|null)$/i
/** Controls, and spaces that YAML and JavaScript do not agree on. */
const ODD_CHARACTER = /[^\S\n ]|[^\P{Cc}\n]/u

/**
 * Reads YAML that holds only text under plain keys, as most frontmatter does, and so spares a command
 * the loading of the YAML parser. Undefined for anything else.
 */
export function readPlainYaml(yaml: string): JsonObject | undefined {
  if (ODD_CHARACTER.test(yaml) || !yaml.endsWith('\n')) return undefined
  const values: JsonObject = {}
  for (const pair of yaml.split(/\n(?=\S)/)) {
    const [, key, head, block] = PAIR.exec(pair) ?? []
    if (!key || !head || NOT_TEXT.test(key)) return undefined
    const value = block ? readBlock(head, block) : readScalar(head.trimEnd())
    if (value === undefined) return undefined
    values[key] = value
  }
  return values
}

function readScalar(written: string): string | boolean | undefined {
  if (written === 'true' || written === 'false') return written === 'true'
  const quoted = QUOTED.exec(written)
  if (quoted) return quoted[1] ?? quoted[2]
  const isText = /^[A-Za-z]|^\d+\.\d+\.\d/.test(written) && !/: |:$| #/.test(written)
  return isText && !NOT_TEXT.test(written) ? written : undefined
}

/** `>` joins the lines and `|` keeps them; a `-` drops the last line end. */
function readBlock(head: string, block: string): string | undefined {
  if (!/^[>|]-?$/.test(head)) return undefined
  const lines = block.split('\n  ').slice(1)
  return lines.join(head.startsWith('>') ? ' ' : '\n') + (head.endsWith('-') ? '' : '\n')
}
