import type { DiagnosticCode } from '../../../shared/codes'
import type { Diagnostic } from '../../../shared/components'
import { LIMITS, parseJson, redactText, toDiagnostic, type JsonObject } from '../../base'
import { parseMarkdown, type Markdown } from '../frontmatter'
import { Tree, type TreeNode } from './tree'
import { parseObject, textIn } from './tree-files'

/** Scanning this many bytes of text takes about as long as one step of a walk. */
const BYTES_PER_STEP = 32

/** A bundle's folder while it is read. Several formats read it in turn, and share files and findings. */
export class BundleFolder extends Tree {
  /** Where a marketplace entry wants skills from; no manifest's or default place then counts. */
  onlySkillsIn?: TreeNode[]
  private readonly findings = new Map<string, Diagnostic>()
  private readonly documents = new Map<string, Markdown>()
  private readonly filesRead = new Set<string>()

  /** `name` is what to call a bundle that does not name itself. */
  constructor(
    location: string,
    readonly name: string,
    within?: string,
  ) {
    super(location, within)
  }

  get diagnostics(): Diagnostic[] {
    return [...this.findings.values()]
  }

  report({ message, path, ...rest }: Diagnostic): void {
    const finding = { ...rest, message: redactText(message), path: path && redactText(path) }
    this.findings.set(`${path}\n${message}`, finding)
  }

  warn(code: DiagnosticCode, message: string, path?: string): void {
    this.report({ severity: 'warning', code, message, path })
  }

  /** The result of `read`; a failure is reported against `path`. */
  attempt<T>(path: string, read: () => T): T | undefined {
    try {
      return read()
    } catch (error) {
      this.report(toDiagnostic(error, path))
      return undefined
    }
  }

  /** The node, unless it is a faulty link, which is reported. */
  usable(node: TreeNode | undefined): TreeNode | undefined {
    if (!node?.fault) return node
    this.report(toDiagnostic(node.fault, node.path))
    return undefined
  }

  json(file: TreeNode, parse = parseJson): JsonObject {
    return parseObject(this.text(file, LIMITS.manifestBytes), file.path, parse)
  }

  /** What to call a skill or hook pack that does not name itself. */
  parentName(file: TreeNode): string {
    return file.path.split('/').at(-2) ?? this.name
  }

  hasRead(file: TreeNode): boolean {
    return this.filesRead.has(file.location)
  }

  markdown(file: TreeNode): Markdown {
    let markdown = this.documents.get(file.path)
    if (markdown) return markdown
    markdown = parseMarkdown(this.text(file, LIMITS.markdownBytes))
    this.documents.set(file.path, markdown)
    // Cursor itself writes the globs of a rule without quotes.
    if (markdown.loose && !/\.mdc$/i.test(file.path)) {
      this.report({
        severity: 'warning',
        code: 'loose-frontmatter',
        message: `The frontmatter of ${file.path} is not valid YAML, so it was read line by line.`,
        path: file.path,
        hint: 'Put quotes around values that hold a colon or brackets.',
      })
    }
    return markdown
  }

  /** Counts text that is scanned a second time towards the limit of effort. */
  countAgain(text: string): void {
    this.effort += text.length / BYTES_PER_STEP
  }

  text(file: TreeNode, maxBytes: number): string {
    if (this.isOverLimit) return ''
    const isRepeat = this.hasRead(file)
    this.filesRead.add(file.location)
    const text = textIn(file, maxBytes)
    if (isRepeat) this.countAgain(text)
    return text
  }
}
