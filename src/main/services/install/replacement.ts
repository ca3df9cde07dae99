import { PlugboardError, redactText } from '../../base'
import { effectsOf } from '../../bundles'
import { placeOf, recogniseSource } from '../../sources'
import { awaitsApproval, type InstallRecord, type Origin } from '../../store'
import { describeOrigin } from '../plugins/origin'
import type { Candidate } from './candidate'

export function isSameOrigin(a: Origin, b: Origin): boolean {
  return a.instanceOf === b.instanceOf && (placeOf(a.source) === placeOf(b.source) || isSameMarketplace(a, b))
}

/** A marketplace chooses its own name, so only its place tells it from another. */
function isSameMarketplace({ marketplace: a }: Origin, { marketplace: b }: Origin): boolean {
  const place = (typed: string): string => {
    const source = recogniseSource(typed)
    return source ? placeOf(source) : typed
  }
  return !!a && !!b && (a.source === b.source || place(a.source) === place(b.source))
}

/** Throws where `candidate` may take the place of `installed` only with `--force`. */
export function requireReplaceable(installed: InstallRecord, { id, origin, version }: Candidate): void {
  if (!isSameOrigin(installed.origin, origin)) {
    const from = installed.origin.marketplace?.source ?? describeOrigin(installed.origin)
    throw new PlugboardError(
      'namesake',
      `A plugin called "${id}" is already installed from ${redactText(from)}.`,
      {
        hint: 'Uninstall that one first, or replace it with --force.',
      },
    )
  }
  if (installed.pinned && installed.current.key !== version.key) {
    throw new PlugboardError('pinned', `${id} is pinned to the version that is installed.`, {
      hint: `Run \`plugboard plugins unpin ${id}\` first.`,
    })
  }
}

/** The installed plugin, unless it is a mere namesake: a yes carries over only within one origin. */
export function predecessorOf({ origin }: Candidate, installed?: InstallRecord): InstallRecord | undefined {
  return installed && isSameOrigin(installed.origin, origin) ? installed : undefined
}

export function needsApproval(candidate: Candidate, installed?: InstallRecord): boolean {
  return awaitsApproval(
    predecessorOf(candidate, installed)?.current.approved ?? [],
    effectsOf(candidate.bundle),
  )
}
