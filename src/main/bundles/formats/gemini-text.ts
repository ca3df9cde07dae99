// Gemini CLI's commands and context files, put into Claude Code's conventions.
import { posix } from 'node:path'
import { inMiB, LIMITS, parseJson, PlugboardError, type JsonObject } from '../../base'
import { parseMarkdown, type Markdown } from '../frontmatter'
import { loadToml } from '../libraries'
import { defined, objectOf, textOf } from '../values'

/** The text of a file of the extension. Throws where it cannot be had. */
type ReadFile = (path: string) => string

export const GEMINI_MANIFEST = 'gemini-extension.json'

const INSTALLED_FOLDER = /(?:~|\$HOME|\$\{HOME\})\/\.gemini\/extensions\/([\w-]+)/g
const DEEPEST_IMPORT = 5
const CODE_OR_IMPORT = /```[^]*?```|`[^`\n]*`|(?<=^|\s)@([./A-Za-z]\S*)/g

export function readGeminiText(kind: string, path: string, readAsWritten: ReadFile): Markdown {
  const readFile: ReadFile = (file) => withOwnFolderNamed(readAsWritten(file), readAsWritten)
  if (/\.toml$/i.test(path)) return parseCommand(readFile(path), path)
  const markdown = parseMarkdown(kind === 'rule' ? withImports(path, readFile) : readFile(path))
  return { ...markdown, body: withClaudePlaceholders(markdown.body) }
}

/** Gemini fills in no folder in a command, so authors spell out where it installs the extension. */
function withOwnFolderNamed(text: string, readFile: ReadFile): string {
  let own: unknown
  return text.replace(INSTALLED_FOLDER, (written, name: string) => {
    own ??= objectOf(parseJson(readFile(GEMINI_MANIFEST), GEMINI_MANIFEST)).name
    return name === own ? '${extensionPath}' : written
  })
}

export function withClaudePlaceholders(text: string): string {
  return text
    .replaceAll('${extensionPath}', '${CLAUDE_PLUGIN_ROOT}')
    .replaceAll('${workspacePath}', '${CLAUDE_PROJECT_DIR}')
    .replace(/\$\{(\/|pathSeparator)\}/g, '/')
}

function parseCommand(toml: string, path: string): Markdown {
  const { prompt, description } = parseToml(toml, path)
  if (typeof prompt !== 'string') throw new PlugboardError('invalid-command', `${path} has no "prompt".`)
  // Gemini leaves `$1` alone, where Claude Code would fill in an argument.
  const text = withClaudePlaceholders(prompt.replaceAll('\r\n', '\n')).replace(/\$(?=\d)/g, '\\$$')
  return {
    frontmatter: defined({ description: textOf(description), 'disable-model-invocation': true }),
    body: withClaudeInjections(text, path).replaceAll('{{args}}', '$$ARGUMENTS'),
    loose: false,
  }
}

function parseToml(text: string, path: string): JsonObject {
  const { parse, TomlError } = loadToml()
  try {
    return parse(text)
  } catch (cause) {
    if (!(cause instanceof TomlError)) throw cause
    const fault = cause.message.split('\n', 1)[0]!.replace('Invalid TOML document: ', '')
    throw new PlugboardError(
      'invalid-command',
      `${path} is not valid TOML at line ${cause.line}: ${fault}.`,
      { cause },
    )
  }
}

/** `!{command}` brings in a command's output and `@{path}` a file. Either may hold braces in pairs. */
function withClaudeInjections(text: string, path: string): string {
  let result = ''
  let copied = 0
  let depth = 0
  for (const { 0: mark, index } of text.matchAll(/[!@]?\{|\}/g)) {
    if (depth > 0) {
      depth += mark === '}' ? -1 : 1
      if (depth > 0) continue
      const content = text.slice(copied + 2, index).trim()
      if (copied > 0 && /\S/.test(text[copied - 1]!)) result += ' '
      result += text[copied] === '@' ? `@${content}` : inlineShell(content)
      copied = index + 1
    } else if (mark.length === 2) {
      result += text.slice(copied, index)
      copied = index
      depth = 1
    }
  }
  if (depth === 0) return result + text.slice(copied)
  throw new PlugboardError(
    'invalid-command',
    `${path} opens a ${text.slice(copied, copied + 2)} that it never closes.`,
  )
}

function inlineShell(written: string): string {
  // Gemini hands the arguments to the shell as one word.
  const command = written.replace(/(?<!["'])\{\{args\}\}(?!["'])/g, '"$&"')
  return /[`\n]/.test(command) ? `\n\`\`\`!\n${command}\n\`\`\`\n` : command && `!\`${command}\``
}

/** Outside code, `@./file.md` stands for that file. One that cannot be read stays as written, as a mention would. */
function withImports(start: string, readFile: ReadFile): string {
  const imported = new Set([start])
  let length = 0
  const expand = (path: string, text: string, depth: number): string => {
    length += text.length
    if (length > LIMITS.markdownBytes)
      throw new PlugboardError(
        'too-large',
        `${start} and its imports are larger than the limit of ${inMiB(LIMITS.markdownBytes)}.`,
      )
    return text.replace(CODE_OR_IMPORT, (written, name?: string) => {
      const target = name && posix.join(path, '..', name)
      if (!target || imported.has(target) || depth === DEEPEST_IMPORT) return written
      imported.add(target)
      let content: string
      try {
        content = readFile(target)
      } catch {
        return written
      }
      return expand(target, parseMarkdown(content).body, depth + 1)
    })
  }
  return expand(start, readFile(start), 0)
}
