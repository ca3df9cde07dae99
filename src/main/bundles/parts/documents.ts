// Subagents, rules and output styles: one Markdown file each.
import { isObject, sha256, type JsonObject } from '../../base'
import type { BundleFolder } from '../folder/bundle-folder'
import type { TreeNode } from '../folder/tree'
import { descriptionIn, nameIn, type Markdown } from '../frontmatter'
import type { Dialect, Rule, Subagent } from '../model'
import { broken, type Part } from '../reading'
import { defined, isNo, isYes, nonEmpty, textOf, textsOf } from '../values'
import { filesIn } from './locate'
import { inClaudeNames, toolEntries } from './tool-names'

type Identity = Pick<Rule, 'name' | 'description' | 'path'>

const MARKDOWN = /(\.agent)?\.md$/i

export function readSubagents(
  folder: BundleFolder,
  places: TreeNode[],
  dialect: Dialect,
  suffix = MARKDOWN,
): Part[] {
  return readDocuments(folder, 'agent', places, suffix, (identity, { frontmatter }) => {
    const model = textsOf(frontmatter.model)[0]
    const subagent = defined({
      ...identity,
      dialect: /\.agent\.md$/i.test(identity.path!) ? 'copilot' : dialect,
      ...toolLimits(frontmatter),
      readOnly: isYes(frontmatter.readonly) || undefined,
      model: model === 'inherit' ? undefined : model,
    })
    return { kind: 'agent', name: subagent.name, subagent }
  })
}

export function readOutputStyles(folder: BundleFolder, places: TreeNode[]): Part[] {
  return readDocuments(folder, 'output-style', places, MARKDOWN, (identity, { frontmatter, body }) => {
    const applies = isYes(frontmatter['force-for-plugin']) ? 'always' : 'user-picks'
    return rulePart({ kind: 'output-style', ...identity, applies }, body)
  })
}

export function readRules(folder: BundleFolder, places: TreeNode[], suffix: RegExp): Part[] {
  return readDocuments(folder, 'rule', places, suffix, (identity, { frontmatter, body }) => {
    // A comma inside braces belongs to its pattern.
    const globs = textsOf(frontmatter.globs).flatMap((text) => text.match(/(?:\{[^{}]*\}|[^\s,"'])+/g) ?? [])
    const picks = textOf(frontmatter.description) ? 'model-picks' : 'user-picks'
    const applies = isYes(frontmatter.alwaysApply) ? 'always' : globs.length > 0 ? 'to-files' : picks
    return rulePart({ kind: 'rule', ...identity, applies, globs: nonEmpty(globs) }, body)
  })
}

export function rulePart(rule: Rule, body: string): Part {
  const isPicked = rule.applies === 'model-picks' || rule.applies === 'user-picks'
  return {
    kind: rule.kind,
    name: rule.name,
    rule: defined({ ...rule, digest: isPicked ? undefined : sha256(body) }),
  }
}

function readDocuments(
  folder: BundleFolder,
  kind: 'agent' | Rule['kind'],
  places: TreeNode[],
  suffix: RegExp,
  toPart: (identity: Identity, markdown: Markdown) => Part,
): Part[] {
  return filesIn(folder, places, suffix).map(({ file, name }) => {
    try {
      const markdown = folder.markdown(file)
      return toPart(
        { name: nameIn(markdown) ?? name, description: descriptionIn(markdown), path: file.path },
        markdown,
      )
    } catch (error) {
      return broken(kind, name, file.path, error)
    }
  })
}

function toolLimits({
  tools,
  disallowedTools,
  'disallowed-tools': disallowed,
}: JsonObject): Pick<Subagent, 'tools' | 'withoutTools'> {
  // OpenCode writes a map of switches.
  const switchedOff = isObject(tools) ? Object.keys(tools).filter((name) => isNo(tools[name])) : []
  const allowed = toolEntries(tools)
  const isLimited = (Array.isArray(tools) || allowed.length > 0) && !allowed.includes('*')
  return {
    tools: isLimited ? inClaudeNames(allowed) : undefined,
    withoutTools: nonEmpty(inClaudeNames([...toolEntries(disallowedTools ?? disallowed), ...switchedOff])),
  }
}
