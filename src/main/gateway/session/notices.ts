import type { JsonObject } from '../../base'
import type { LogMessage } from '../caller'
import type { Catalogue } from '../catalogue/model'
import { listedTools } from '../catalogue/search-mode'
import { report } from '../report'

type ListKind = 'tools' | 'prompts' | 'resources'

/** What an agent is told without having asked. */
export type Notice =
  | { kind: 'list'; list: ListKind }
  | { kind: 'log'; message: LogMessage }
  | { kind: 'relayed'; method: string; params: JsonObject }

/** Undefined stands for a gateway that serves nothing. */
export function changedLists(before: Catalogue | undefined, after: Catalogue | undefined): ListKind[] {
  const differs = (kind: ListKind): boolean =>
    JSON.stringify(before && basisOf[kind](before)) !== JSON.stringify(after && basisOf[kind](after))
  return (['tools', 'prompts', 'resources'] as const).filter(differs)
}

/** Says once what had to be left out or changed, since an agent would otherwise just miss it. */
export function reportNewFaults(before: Catalogue | undefined, after: Catalogue, onlyTool?: string): void {
  const faultsOf = ({ scope, tools }: Catalogue): string[] => [
    ...scope.setup.diagnostics.map(({ message, hint }) => (hint ? `${message} ${hint}` : message)),
    ...tools.flatMap(({ name, repair }) =>
      repair && name === (onlyTool ?? name) ? `${name}: ${repair}` : [],
    ),
  ]
  const known = new Set(before && faultsOf(before))
  for (const fault of faultsOf(after)) if (!known.has(fault)) report(fault)
}

// Skills and commands are not read for this: they follow from the plugins' versions and switches.
const pluginsOf = ({ scope }: Catalogue): unknown =>
  scope.setup.plugins.flatMap(({ enabled, root, entry }) => (enabled ? [root, entry.disabled] : []))

const basisOf: Record<ListKind, (catalogue: Catalogue) => unknown> = {
  tools: listedTools,
  prompts: (catalogue) => [
    pluginsOf(catalogue),
    catalogue.reachable.flatMap(({ listing }) => listing?.prompts ?? []),
  ],
  resources: (catalogue) => [
    pluginsOf(catalogue),
    catalogue.scope.setup.settings,
    catalogue.reachable.flatMap(({ listing }) =>
      listing ? [...listing.resources, ...listing.resourceTemplates] : [],
    ),
  ],
}
