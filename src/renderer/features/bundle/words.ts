import { isUnusable, tally, type Tally } from '../../../shared/components'
import { counted, FORMAT_LABELS, KIND_LABELS, nounOf } from '../../../shared/labels'
import type { ComponentView, PluginRow } from '../../../shared/views/plugin'
import { dotted } from '../../ui/format'

const KINDS = Object.keys(KIND_LABELS)

export function titleOf({
  id,
  name,
  displayName,
  instanceOf,
}: {
  id?: string
  name: string
  displayName?: string
  instanceOf?: string
}): string {
  return `${displayName || name}${instanceOf ? ` (${id})` : ''}`
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7)
}

/** Such as "Claude bundle · 1.4.0 · from team-tools at 9f2c1ab". */
export function provenance({ format, version, origin, commit, linked }: PluginRow): string {
  const source = `${linked ? 'linked to' : 'from'} ${origin}${commit ? ` at ${shortCommit(commit)}` : ''}`
  return dotted(`${FORMAT_LABELS[format]} bundle`, version, source)
}

export function inKindOrder<Row extends Pick<Tally, 'kind'>>(counts: Row[]): Row[] {
  return counts.toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
}

/** Such as "4 skills, 2 commands". */
export function inWords(counts: Omit<Tally, 'status'>[]): string {
  return inKindOrder(counts)
    .map((row) => counted(row.count, nounOf(row)))
    .join(', ')
}

/** Such as "4 skills, 2 commands", whatever their status. */
export function partsInWords(parts: ComponentView[]): string {
  return inWords(tally(parts.map((part) => ({ ...part, status: 'works' }))))
}

export function hasSomethingThatRuns(counts: Tally[]): boolean {
  return !counts.every(isUnusable)
}

export function partName({ kind, name }: ComponentView): string {
  return kind === 'command' ? `/${name}` : name
}
