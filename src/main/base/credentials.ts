// Tells a credential from an ordinary setting in what the user wrote, by its name or its shape.

export type Span = [start: number, end: number]

const oneOf = (words: string): RegExp => new RegExp(`(^| )(${words.replaceAll(' ', '|')})$`)

const SECRET_WORD =
  /(secret|token|passw(or)?d|passphrase|credentials?|apikey|api key|access key|private key)\d*( |$)/
const SECRET_ENDING = oneOf('keys? pass pwd pw pin pat auth authorization bearer cookies? signature sig jwt')
const ORDINARY_KEY = /(project|sort|partition|primary|public|cache|space|issue) keys?$/
const ORDINARY_ENDING = oneOf(
  'file path dir directory folder root home url uri endpoint host hostname port domain region zone location ' +
    'id name user username email org project workspace profile context namespace database db env ' +
    'environment model version mode level type method format lang locale tz limit timeout ttl enabled',
)

/** `apiKey`, `API_KEY` and `--api-key` all give "api key". */
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase()

/** Whether the name says that its value is a plain setting, as `AWS_REGION` and `TOKEN_FILE` do. */
export function isOrdinaryName(name: string): boolean {
  return ORDINARY_ENDING.test(wordsOf(name)) || /^(OLD)?PWD$/.test(name)
}

export function isSecretName(name: string): boolean {
  const words = wordsOf(name)
  if (isOrdinaryName(name) || ORDINARY_KEY.test(words)) return false
  return SECRET_WORD.test(words) || SECRET_ENDING.test(words)
}

const ISSUED_PREFIX = /^(sk|[prs]k[-_](live|test)|gh[opsur]|github_pat|glpat|xox[a-z]|hf)[-_][\w-]{8}/

/** Keys change between letters, digits and cases far more often than `gemini-2.5-flash-lite` does. */
function looksRandom(word: string): boolean {
  if (ISSUED_PREFIX.test(word)) return true
  if (word.length < 16) return false
  const pieces = word.match(/[a-z\d]+/gi) ?? []
  if (pieces.some((piece) => piece.length >= 16 && /\d\D*\d/.test(piece) && /[a-z]/i.test(piece))) return true
  const changes = (word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0) - pieces.length
  return changes >= word.length / (/\d/.test(word) ? 5 : 3) || /^[\da-f]{8}(-[\da-f]{4,12}){4}$/i.test(word)
}

/** A path names an endpoint in a few plain words, so less is needed to take a step of it for a key. */
function isKeyInPath(step: string, before: string): boolean {
  if (step.length >= 8 && /^(s|k|(api[-_]?)?key|token|secret)$/i.test(before)) return true
  const isPlain = /^[a-z._@-]*$|^[\d.-]{1,10}$|^[a-z][a-z._-]*\d{1,2}[a-z._-]*$/.test(step)
  return looksRandom(step) || (step.length >= 12 && !isPlain)
}

const ONLY_PLACEHOLDERS = /^(Bearer |Basic )?(\$\{[\w.:]+(:-)?\}|\$[A-Z_]+)*$/

/** A value that only names a variable gives nothing away. */
export const onlyNamesVariables = (value: string): boolean => ONLY_PLACEHOLDERS.test(value)

// Each look-behind anchors a match at the start of a word, which keeps the search linear.
/** `NAME=`, `"name": `, `--name ` and `Bearer `. */
const LABEL = /(?<![\w.-])(?:([\w.-]+)\\?["']?(?: ?= ?|: *(?![/:]))|(--?[\w-]+) +(?!-)|([Bb]earer) +)/g
const VALUE = {
  quoted: /\\"(.*?)(?:\\"|$)|"((?:\\.|[^"\\])*)"?|'([^']*)'?/dsy,
  inConnectionString: /(\{[^}]*\}?|[^;"']+)/dy,
  bare: /((?:(?:bearer|basic|token) +)?(?:\$\{[^\s{}]*\}|[^\s;&"'`])+)/diy,
}
const LIST_ITEM = /[[,]\s*\\?"([^"\\]*)\\?"(?=\s*[,\]])\s*/dgy
const LONE_WORD = /(?<![^\s"'=,:])[\w+-][\w+.-]*={0,2}(?![^\s"',;])/g
/** As in `curl -u me:word`, and in Go's `me:word@tcp(host)/db`. */
const AFTER_USER =
  /(?<![\w.-])(?:(?:-u|--user)[ =]["']?[\w.@-]{1,64}:(?!\d+(?!\S)|\$|\/\/)([^\s"']+)|[\w.-]{1,64}:([^\s"']{1,128})@(?:tcp|unix)\()/dg
const URL_PATH = /(?<=:\/\/)[^\s"'<>`/?#]*(\/[^\s"'<>`?#]*)/dg

/** Where a command line, connection string, URL path or piece of JSON holds credentials. In order, and apart. */
export function credentialSpans(text: string): Span[] {
  const spans: Span[] = []
  const ordinaryAt = new Set<number>()
  const isConnectionString = /;[\w ]{1,30}=/.test(text)
  let readTo = 0
  for (const { 0: label, 1: key, 2: flag, 3: scheme, index } of text.matchAll(LABEL)) {
    const name = (key ?? flag ?? scheme)!
    const start = index + label.length
    if (isOrdinaryName(name)) ordinaryAt.add(start).add(start + 1)
    if (index < readTo) continue
    // The plural counts only before a list, since `max_tokens` is no secret.
    const items = text[start] === '[' && isSecretName(name.replace(/s$/i, '')) ? listItems(text, start) : []
    for (const item of items) spans.push(item)
    readTo = items.at(-1)?.[1] ?? readTo
    if (items.length > 0 || !isSecretName(name)) continue
    const kind = /^\\?["']/.test(text.slice(start, start + 2))
      ? 'quoted'
      : isConnectionString && /(^|; ?)$/.test(text.slice(Math.max(0, index - 2), index))
        ? 'inConnectionString'
        : 'bare'
    // Under a name such as "auth", JSON may hold an object, whose own names are looked at next.
    if (kind === 'bare' && /^[{[]\s*\\?"\w+\\?" *:/.test(text.slice(start, start + 80))) continue
    VALUE[kind].lastIndex = start
    const span = VALUE[kind].exec(text)?.indices?.slice(1).find(Boolean)
    if (span) spans.push(span)
    readTo = span?.[1] ?? readTo
  }
  for (const { 0: word, index } of text.matchAll(LONE_WORD)) {
    if (!ordinaryAt.has(index) && looksRandom(word)) spans.push([index, index + word.length])
  }
  for (const { indices } of text.matchAll(AFTER_USER)) spans.push((indices![1] ?? indices![2])!)
  for (const match of text.matchAll(URL_PATH)) {
    let [start] = match.indices![1]!
    match[1]!.split('/').forEach((step, index, steps) => {
      if (isKeyInPath(step, steps[index - 1] ?? '')) spans.push([start, start + step.length])
      start += step.length + 1
    })
  }
  return apart(spans.filter((span) => !onlyNamesVariables(text.slice(...span))))
}

function listItems(text: string, start: number): Span[] {
  LIST_ITEM.lastIndex = start
  return [...text.matchAll(LIST_ITEM)].map(({ indices }) => indices![1]!)
}

/** The same for one argument, which the flag before it may mark as a credential from end to end. */
export function argumentSpans(word: string, flag = ''): Span[] {
  const isFlag = /^-[\w-]+$/.test(flag)
  const rest = (start: number): Span[] =>
    onlyNamesVariables(word.slice(start)) ? [] : [[start, word.length]]
  if (isFlag && isSecretName(flag) && !/^--?[a-z-]+$/.test(word)) return rest(0)
  const [user] = /^(-u|--user)$/.test(flag) ? (/^[\w.@-]+:(?!\d+$|\$|\/\/)/.exec(word) ?? []) : []
  if (user) return rest(user.length)
  if (isFlag && isOrdinaryName(flag) && /^[\w.-]+$/.test(word)) return []
  const [label = '', name = ''] = /^(?:--(?:header|env)=)?([\w.-]+)(?:=|:(?!\/\/) *)/.exec(word) ?? []
  const isScript = /^(-\w*c|\/c|-command)$/i.test(flag) || /;[\w ]{1,30}=/.test(word)
  const isSecret = label && !isScript && (isSecretName(name) || /^(--header|-H)$/.test(flag))
  return isSecret ? rest(label.length) : credentialSpans(word)
}

function apart(spans: Span[]): Span[] {
  const merged: Span[] = []
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else merged.push([start, end])
  }
  return merged
}
