import type { ComponentKind } from '../../../shared/components'
import { counted } from '../../../shared/labels'
import type { ComponentView, Readiness } from '../../../shared/views/plugin'
import { redactConfig, redactText, redactUrl } from '../../base'
import {
  someOf,
  type Bundle,
  type BundleSettings,
  type HookPack,
  type LspServer,
  type McpServer,
  type Program,
  type Skill,
} from '../../bundles'
import { isAsPublished, type Effective } from '../../settings'
import { skillCaveat } from '../../skills'

export function commandLine({ command, args }: Program): string {
  const quoted = (word: string): string => (word === '' || /\s/.test(word) ? JSON.stringify(word) : word)
  return [command, ...args].map((word) => quoted(redactText(word))).join(' ')
}

const NOT_RUN_BECAUSE: Partial<Record<ComponentKind, string>> = {
  agent: 'Subagents run inside an agent, so Plugboard hands them to those that are connected.',
  hooks: "Hooks run inside an agent. Connected agents get them once you switch on this plugin's automation.",
  'output-style': 'Styles apply inside an agent, so Plugboard hands them to those that are connected.',
  rule: 'Rules apply inside an agent, so Plugboard hands them to those that are connected.',
  app: 'This is a connector hosted by OpenAI. It has no URL or command that another agent could use.',
  'native-code': 'Only OpenClaw can run this code.',
  other: 'Only Claude Code can use this, in a plugin that it installed itself.',
}

const PROGRAMS_WAIT = "Connected agents get these programs once you switch on this plugin's automation."

/** The servers and the like of a bundle, then all its other components. */
export function withContent(parts: ComponentView[], bundle: Bundle): ComponentView[] {
  return [...parts, ...bundle.skills.map(skillView), ...notRunViews(bundle)]
}

function skillView(skill: Skill): ComponentView {
  const { kind, name, description, path } = skill
  return { kind, name, status: 'works', description, path, caveat: skillCaveat(skill), enabled: true }
}

/** The components that Plugboard itself does not run. */
export function notRunViews({ subagents, rules, hookSets, inert }: Bundle): ComponentView[] {
  const view = (
    kind: ComponentKind,
    { name, description, path }: Pick<Skill, 'name' | 'description' | 'path'>,
  ): ComponentView => ({
    kind,
    name,
    description,
    path,
    status: 'not-run',
    reason: NOT_RUN_BECAUSE[kind],
    enabled: true,
  })
  return [
    ...subagents.map((subagent) => view('agent', subagent)),
    ...rules.map((rule) => view(rule.kind, rule)),
    ...hookSets.flatMap((set) => {
      const events = someOf([...new Set(set.hooks.map(({ event }) => event))])
      return set.alternative
        ? []
        : view('hooks', { ...set, description: events ? `On ${events}` : undefined })
    }),
    ...inert.map((component) => ({
      ...view(component.kind, component),
      ...(component.isPrograms && { reason: PROGRAMS_WAIT }),
      ...component,
    })),
  ]
}

export function serverView(server: Effective<McpServer | LspServer>, readiness: Readiness): ComponentView {
  const { id, spec, layer, standsFor } = server
  const shown = isAsPublished(server) ? spec : redactConfig(spec)
  const { name, description, path } = spec
  const isMcp = 'transport' in spec
  return {
    kind: isMcp ? 'mcp' : 'lsp',
    name,
    ...readiness,
    description: description ?? (isMcp ? undefined : Object.keys(spec.extensionToLanguage).join(' ')),
    path,
    caveat:
      layer === 'bundle' || standsFor.length === 0
        ? undefined
        : `Replaced by the entry of this name in your config.`,
    enabled: !spec.disabled,
    serverId: id,
    transport: isMcp ? spec.transport : 'stdio',
    ...('url' in shown ? { url: redactUrl(shown.url) } : { command: commandLine(shown) }),
  }
}

export function hookPackView(
  { name, description, path, events }: HookPack,
  approved: boolean,
): ComponentView {
  const readiness: Readiness = approved
    ? { status: 'works' }
    : {
        status: 'needs-setup',
        reason: 'Held back until you approve this plugin.',
        remedy: { action: 'approve' },
      }
  const runsOn = `Runs on ${events.join(', ')}.`
  return {
    kind: 'hook-pack',
    name,
    ...readiness,
    description: [description, runsOn].filter(Boolean).join(' '),
    path,
    enabled: true,
  }
}

export function settingsView({ path, values, removedKeys }: BundleSettings): ComponentView {
  const defaults = counted(Object.keys(values).length, 'default')
  return {
    kind: 'settings',
    name: path,
    status: 'works',
    description: `${defaults}, offered to agents as a gateway resource and to hook packs as context.`,
    path,
    caveat:
      removedKeys.length > 0
        ? `Removed, as a bundle may not set them: ${removedKeys.join(', ')}.`
        : undefined,
    enabled: true,
  }
}
