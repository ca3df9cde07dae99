import { Ban, Layers, ListChecks, ListFilter } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Policy, PolicyChange } from '../../../shared/contract/settings'
import { Row } from '../../ui/card'
import { SavedSelect } from '../../ui/saved-select'
import { TagList } from '../../ui/tag-list'

const PROFILES = {
  coding: ['Coding', 'MCP tools, skills and language servers.'],
  messaging: ['Messaging', 'MCP tools and skills, without language servers.'],
  minimal: ['Minimal', 'No tools at all.'],
  full: ['Full', 'Every tool that the rules allow.'],
} as const

const MODES = {
  all: ['List every tool', 'Each tool’s definition takes some of the agent’s context.'],
  search: ['Search and call', 'A few fixed tools find and call the rest, which saves context.'],
} as const

/** From the fewest tools to the most. */
const BY_WIDTH = ['minimal', 'messaging', 'coding', 'full'] as const

function describeProfile(own: Policy['profile'], shared?: Policy): string | undefined {
  const { profile = 'coding' } = shared ?? {}
  // Coding leaves out nothing that Plugboard serves.
  const isNarrowed = profile !== 'coding' && BY_WIDTH.indexOf(profile) < BY_WIDTH.indexOf(own ?? 'full')
  if (!isNarrowed) return own && PROFILES[own][1]
  const [label, effect] = PROFILES[profile]
  return `${effect} The profile for all agents is ${label}, and an agent gets no more than that.`
}

interface PolicyRowsProps {
  policy: Policy
  /** For one agent: the rules for all, which its own can only narrow. */
  inherits?: Policy
  onChange: (change: PolicyChange) => Promise<boolean>
}

export function PolicyRows({ policy, inherits, onChange }: PolicyRowsProps): ReactNode {
  const { profile = inherits ? undefined : 'coding', mode = inherits ? undefined : 'all' } = policy
  const { allow = [], deny = [] } = policy
  const optionsOf = (
    choices: Record<string, readonly [string, string]>,
  ): { value: string; label: string }[] => [
    ...(inherits ? [{ value: '', label: 'As for all agents' }] : []),
    ...Object.entries(choices).map(([value, [label]]) => ({ value, label })),
  ]
  const rules = (key: 'allow' | 'deny', label: string, tags: string[]): ReactNode => (
    <TagList
      label={label}
      tags={tags}
      onChange={(next) => onChange({ [key]: next.length > 0 ? next : null })}
    />
  )

  return (
    <>
      <Row icon={Layers} title="Profile" detail={describeProfile(profile, inherits)}>
        <SavedSelect
          label="Profile"
          value={profile ?? ''}
          options={optionsOf(PROFILES)}
          onChange={(value) => onChange({ profile: (value as Policy['profile']) || null })}
        />
      </Row>
      <Row icon={ListFilter} title="Tool mode" detail={mode && MODES[mode][1]}>
        <SavedSelect
          label="Tool mode"
          value={mode ?? ''}
          options={optionsOf(MODES)}
          onChange={(value) => onChange({ mode: (value as Policy['mode']) || null })}
        />
      </Row>
      <Row
        icon={ListChecks}
        title="Allow"
        note={
          allow.length > 0
            ? 'only these are served'
            : inherits?.allow?.length
              ? 'the allow list for all agents applies'
              : 'with no rule, everything is allowed'
        }
        below={rules('allow', 'Add an allow rule', allow)}
      />
      <Row icon={Ban} title="Deny" note="wins over allow" below={rules('deny', 'Add a deny rule', deny)} />
    </>
  )
}
