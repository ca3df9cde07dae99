// A yes is recorded as the digests of what it was given to, so it never covers anything that comes later.
import { componentKey, type AutomationState, type ComponentKind } from '../../shared/components'
import { digestOf, type BundleSummary } from '../bundles'
import type { VersionRef } from './model'

export function isApproved(
  { approved }: VersionRef,
  { effects }: BundleSummary,
  part: { kind: ComponentKind; name: string },
): boolean {
  const effect = effects[componentKey(part)]
  return effect === undefined || approved.includes(effect)
}

export function awaitsApproval(approved: string[], effects: BundleSummary['effects']): boolean {
  return Object.values(effects).some((effect) => !approved.includes(effect))
}

export function automationDigests({ automation }: Pick<BundleSummary, 'automation'>): string[] {
  return automation.map(digestOf)
}

export function automationState(
  allowed: string[] | undefined,
  summary: Pick<BundleSummary, 'automation'>,
): AutomationState {
  if (summary.automation.length === 0) return 'none'
  if (!allowed) return 'off'
  const covered = new Set(allowed)
  return automationDigests(summary).every((digest) => covered.has(digest)) ? 'on' : 'held'
}
