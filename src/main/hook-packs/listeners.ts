import { listensTo, type HookPack } from '../bundles'
import type { Effective, Setup } from '../settings'

export const mayRun = ({ enabled, approved }: Effective<HookPack>): boolean => enabled && approved

export function packsFor({ hookPacks }: Setup, name: string): Effective<HookPack>[] {
  return hookPacks.filter((pack) => mayRun(pack) && listensTo(pack.spec.events, name))
}
