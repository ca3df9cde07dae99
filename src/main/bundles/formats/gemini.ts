// Gemini CLI extensions.
import type { OptionSpec } from '../../../shared/components'
import { isObject, LIMITS, PlugboardError, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import { descriptionIn, type Markdown } from '../frontmatter'
import type { InertComponent } from '../model'
import { readSubagents, rulePart } from '../parts/documents'
import { readHookSets } from '../parts/hook-sets'
import { declaredOr, defaults, filesIn } from '../parts/locate'
import { notRun } from '../parts/not-run'
import { readOption } from '../parts/options'
import { readServers } from '../parts/servers'
import { readSkills, skillPart } from '../parts/skills'
import { broken, type FormatAdapter, type Manifest, type Part, type Reading } from '../reading'
import { listOf, nonEmpty, objectOf, someOf, textOf, textsOf } from '../values'
import { GEMINI_MANIFEST, readGeminiText, withClaudePlaceholders } from './gemini-text'

const ONLY_GEMINI = 'Only Gemini CLI can use this, in an extension that it installed itself.'

export const gemini: FormatAdapter = {
  manifest: GEMINI_MANIFEST,
  read(folder, { earlier }) {
    // Beside another vendor's manifest, it describes the same plugin once more. An entry that carves out skills means only those.
    const file = earlier.length === 0 && !folder.onlySkillsIn && folder.find(GEMINI_MANIFEST)
    return file ? readExtension(folder, { path: file.path, values: folder.json(file) }) : undefined
  },
}

function readExtension(folder: BundleFolder, manifest: Manifest): Reading {
  const servers = Object.entries(objectOf(manifest.values.mcpServers))
  const options = readSettings(manifest.values)
  const mcpServers = Object.fromEntries(
    servers.map(([name, entry]) => [name, serverEntry(entry, options, manifest.values)]),
  )
  const parts = [
    ...readSkills(folder, defaults(folder, 'skills')).map(inGeminiDialect),
    ...readCommands(folder, manifest),
    ...readServers(folder, 'mcp', [], { ...manifest, values: { mcpServers: { mcpServers } } }),
    ...readSubagents(folder, defaults(folder, 'agents'), 'gemini').map((part) => unlessRemote(folder, part)),
    ...readContext(folder, manifest),
    ...readHookSets(folder, defaults(folder, 'hooks'), 'gemini'),
    ...readExtras(folder, manifest),
  ]
  for (const [name, entry] of servers) {
    if (!/^(google|service_account)/.test(textOf(objectOf(entry).authProviderType) ?? '')) continue
    const message = `MCP server "${name}" signs in with Google Cloud credentials, which Plugboard does not look up.`
    folder.warn('google-credentials', message, manifest.path)
  }
  return { format: 'gemini', manifest, parts, options }
}

/** Gemini starts a server without a setting. So does Plugboard, unless a server's entry has a placeholder for it. */
function readSettings({ settings, mcpServers = {} }: JsonObject): OptionSpec[] {
  const placeholders = new Set(
    [...JSON.stringify(mcpServers).matchAll(/\$(?:(\w+)|\{(\w+)\})/g)].map(
      ([, bare, braced]) => bare ?? braced,
    ),
  )
  return listOf(settings).flatMap((setting) => {
    const { envVar, name: title, description, sensitive } = objectOf(setting)
    const key = textOf(envVar)
    if (!key || !/^[A-Za-z_]\w*$/.test(key)) return []
    const required = placeholders.has(key) && !/optional/i.test(textsOf([title, description]).join())
    return readOption(key, { title, description, sensitive, required })
  })
}

/** The entry as another vendor would write it. Every setting reaches a local server as a variable. */
function serverEntry(written: unknown, options: OptionSpec[], { excludeTools }: JsonObject): unknown {
  if (!isObject(written)) return written
  const keys = options.map(({ key }) => key)
  const translate = (value: unknown, isArgument: boolean): unknown => {
    if (Array.isArray(value)) return value.map((item) => translate(item, isArgument))
    if (isObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, translate(item, key === 'args')]),
      )
    if (typeof value !== 'string') return value
    // In an argument, a `$NAME` that is not set may be a shell's own, and Gemini leaves it there.
    return withClaudePlaceholders(value).replace(/\$([A-Za-z_]\w*)/g, (bare, key: string) =>
      isArgument && !keys.includes(key) ? `\${${key}:-${bare}}` : `\${${key}}`,
    )
  }
  return {
    ...objectOf(translate(written, false)),
    description: written.description,
    env_vars: keys,
    excludeTools: nonEmpty([
      ...textsOf(written.excludeTools),
      ...textsOf(excludeTools).filter((tool) => !tool.includes('(')),
    ]),
  }
}

/** Gemini gives commands no namespace, so authors keep them in a folder with the extension's name. */
function readCommands(folder: BundleFolder, { values }: Manifest): Part[] {
  const files = filesIn(folder, defaults(folder, 'commands'), /\.toml$/i)
  const namespace = `${textOf(values.name)}:`
  const written = new Set(files.map(({ name }) => name))
  return files.map(({ file: { path }, name: typed }) => {
    const short = typed.slice(namespace.length)
    const name = typed.startsWith(namespace) && !written.has(short) ? short : typed
    try {
      return skillPart(
        { kind: 'command', name, path, dialect: 'gemini' },
        textOfPart(folder, 'command', path),
      )
    } catch (error) {
      return broken('command', name, path, error)
    }
  })
}

function readContext(folder: BundleFolder, manifest: Manifest): Part[] {
  const contextFileName = nonEmpty(textsOf(manifest.values.contextFileName).map(withClaudePlaceholders))
  const files = declaredOr(
    folder,
    { ...manifest, values: { contextFileName } },
    'contextFileName',
    'GEMINI.md',
  )
  return files.map(({ name: fileName, path }) => {
    const name = fileName.replace(/\.md$/i, '')
    try {
      const markdown = textOfPart(folder, 'rule', path)
      const description = descriptionIn(markdown)
      return rulePart(
        { kind: 'rule', name, description, path, applies: 'always', dialect: 'gemini' },
        markdown.body,
      )
    } catch (error) {
      return broken('rule', name, path, error)
    }
  })
}

function textOfPart(folder: BundleFolder, kind: string, start: string): Markdown {
  return readGeminiText(kind, start, (path) => {
    const file = folder.find(path)
    if (!file) throw new PlugboardError('missing-file', `${path} is not in the plugin.`)
    return folder.text(file, LIMITS.markdownBytes)
  })
}

function inGeminiDialect(part: Part): Part {
  return 'skill' in part ? { ...part, skill: { ...part.skill, dialect: 'gemini' } } : part
}

/** A remote subagent is an address to call, and has no instructions to hand on. */
function unlessRemote(folder: BundleFolder, part: Part): Part {
  if (!('subagent' in part)) return part
  const { name, description, path } = part.subagent
  const isRemote = folder.markdown(folder.find(path!)!).frontmatter.kind === 'remote'
  return isRemote ? { kind: 'agent', name, description, path, status: 'not-run', reason: ONLY_GEMINI } : part
}

function readExtras(folder: BundleFolder, { path, values }: Manifest): InertComponent[] {
  const excluded = textsOf(values.excludeTools)
  const hasPolicies = defaults(folder, 'policies').length > 0
  if (excluded.length > 0 || hasPolicies)
    folder.warn(
      'lost-restriction',
      "This extension restricts Gemini CLI's own tools, which Plugboard does not do for it.",
      path,
    )
  const extras = [
    excluded.length > 0 && notRun('other', 'excludeTools', path, `Keeps the model from ${someOf(excluded)}`),
    hasPolicies && notRun('other', 'policies', undefined, 'Rules on which tools may run'),
    listOf(values.themes).length > 0 && notRun('other', 'themes', path, 'Colour themes'),
  ]
  return extras.flatMap((extra) => (extra ? { ...extra, reason: ONLY_GEMINI } : []))
}
