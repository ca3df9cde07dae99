import { PackageOpen } from 'lucide-react'
import type { ComponentType, ReactNode } from 'react'
import type { ComponentKind } from '../../../shared/components'
import { isOn, shownStatus, withoutIdleRoutes } from '../../../shared/reach'
import type { ComponentView, PluginView } from '../../../shared/views/plugin'
import { Section } from '../../ui/card'
import { FoldedCard } from '../../ui/folded-card'
import { EmptyState } from '../../ui/states'
import { Findings } from '../problems/findings'
import { ComponentRow, type ComponentRowProps, type OpenFile } from './component-row'
import { InAgents, type RouteAction } from './in-agents'
import { NothingRuns, NotRun } from './not-run'
import { hasSomethingThatRuns } from './words'

const SECTIONS: Partial<Record<ComponentKind, string>> = {
  mcp: 'MCP servers',
  lsp: 'Language servers',
  skill: 'Skills and commands',
  command: 'Skills and commands',
  agent: 'Subagents',
  rule: 'Rules and styles',
  'output-style': 'Rules and styles',
  hooks: 'Hooks',
  'hook-pack': 'Hook packs',
  settings: 'Settings',
}
const OTHER = 'Other parts'
const TITLES = [...new Set(Object.values(SECTIONS)), OTHER]

interface CapabilitiesProps {
  plugin: PluginView
  onOpenFile: OpenFile
  /** An installed plugin's rows have controls. */
  Row?: ComponentType<ComponentRowProps & { plugin: PluginView }>
  actionFor?: RouteAction
}

/** Every component of a bundle, installed or not, with its badge and reason. */
export function Capabilities({
  plugin,
  onOpenFile,
  Row = ComponentRow,
  actionFor,
}: CapabilitiesProps): ReactNode {
  const { description, counts, agentNames } = plugin
  const components = plugin.components.map((component) => withoutIdleRoutes(plugin, component))
  // One that the user switched off keeps its row, for the switch.
  const isNotRun = (component: ComponentView): boolean =>
    component.status === 'not-run' && isOn(component) && shownStatus(component) === 'not-run'
  // A broken component gives its reason in its own row.
  const reasons = new Set(components.map(({ reason }) => reason))
  const diagnostics = plugin.diagnostics.filter(({ message }) => !reasons.has(message))
  const runnable = components.filter((component) => !isNotRun(component)).sort(brokenFirst)
  const sections = Map.groupBy(runnable, ({ kind }) => SECTIONS[kind] ?? OTHER)

  return (
    <>
      {description && <p className="summary">{description}</p>}
      <Findings title="Errors" diagnostics={diagnostics.filter(({ severity }) => severity === 'error')} />
      {components.length === 0 ? (
        <EmptyState icon={PackageOpen} title="Nothing inside">
          This bundle holds no skills, commands, servers or other parts.
        </EmptyState>
      ) : (
        !hasSomethingThatRuns(counts) && <NothingRuns />
      )}
      {(plugin.enabled || !plugin.installed) && <InAgents plugin={plugin} actionFor={actionFor} />}
      {TITLES.filter((title) => sections.has(title)).map((title) => (
        <Section key={title} title={title}>
          <FoldedCard>
            {sections.get(title)!.map((component, index) => (
              <Row
                key={`${index} ${component.name}`}
                plugin={plugin}
                component={component}
                agentNames={agentNames}
                onOpenFile={onOpenFile}
              />
            ))}
          </FoldedCard>
        </Section>
      ))}
      <NotRun components={components.filter(isNotRun)} onOpenFile={onOpenFile} />
      <Findings title="Notes" diagnostics={diagnostics.filter(({ severity }) => severity !== 'error')} />
    </>
  )
}

function brokenFirst(a: ComponentView, b: ComponentView): number {
  return Number(b.status === 'broken') - Number(a.status === 'broken')
}
