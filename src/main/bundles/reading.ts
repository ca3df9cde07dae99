import type { ComponentKind, Format, OptionSpec } from '../../shared/components'
import { describeError, type JsonObject } from '../base'
import type { BundleFolder } from './folder/bundle-folder'
import type { Markdown } from './frontmatter'
import type {
  BundleSettings,
  Dialect,
  HookPack,
  HookSet,
  InertComponent,
  LspServer,
  McpServer,
  Rule,
  Skill,
  Subagent,
} from './model'

/** One component, as a format's adapter finds it. */
export type Part =
  | { kind: 'skill' | 'command'; name: string; skill: Skill; markdown: Markdown }
  | { kind: 'mcp'; name: string; server: McpServer }
  | { kind: 'lsp'; name: string; server: LspServer }
  | { kind: 'hook-pack'; name: string; pack: HookPack }
  | { kind: 'agent'; name: string; subagent: Subagent }
  | { kind: 'rule' | 'output-style'; name: string; rule: Rule }
  | { kind: 'hooks'; name: string; hookSet: HookSet }
  | { kind: 'settings'; name: string; settings: BundleSettings }
  | InertComponent

export interface Manifest {
  /** The file, or words for where the values stand. */
  path: string
  values: JsonObject
  /** Another manifest of the bundle comes before it. */
  isSecondary?: boolean
  /** Where another vendor uses Claude's format. */
  dialect?: Dialect
}

/** A bundle as one format sees it. */
export interface Reading {
  format: Format
  manifest: Manifest
  parts: Part[]
  options?: OptionSpec[]
  programs?: string[]
  /** It has had its chance to use the marketplace entry. */
  usedEntry?: boolean
  /** No later format is read: `formats` leaves out the other manifests too, `layout` only the default layout. */
  shutsOut?: 'formats' | 'layout'
}

/** One way to tell what a folder is, and to read it. */
export interface FormatAdapter {
  /** The file that marks the format, from the bundle's root. */
  manifest: string
  /** Undefined where the folder is not of this format. Throws where its manifest is of no use. */
  read: (folder: BundleFolder, context: ReadContext) => Reading | undefined
  /** A fault in its manifest refuses the folder, whatever other manifests it has. */
  isDecisive?: boolean
}

export interface ReadContext {
  /** What the formats before it in the registry made of the folder. */
  earlier: Reading[]
  /** The marketplace entry, until a Claude reading has taken it. */
  entry?: Manifest
}

export const NO_MANIFEST: Manifest = { path: 'the default layout', values: {} }

export function broken(kind: ComponentKind, name: string, path: string, error: unknown): InertComponent {
  return { kind, name, path, status: 'broken', reason: describeError(error).message }
}

/** What the bundle keeps of a part. */
export function componentOf(part: Part): { name: string; path?: string } {
  if ('skill' in part) return part.skill
  if ('server' in part) return part.server
  if ('pack' in part) return part.pack
  if ('subagent' in part) return part.subagent
  if ('rule' in part) return part.rule
  return 'hookSet' in part ? part.hookSet : part
}
