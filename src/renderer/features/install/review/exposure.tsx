import { Globe, KeyRound, TextCursorInput } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted, existingValueSentence, KIND_LABELS } from '../../../../shared/labels'
import type { Review } from '../../../../shared/views/review'
import { Badge } from '../../../ui/badge'
import { Card, Row, Section } from '../../../ui/card'
import { Input } from '../../../ui/field'
import { unmasked } from '../../../ui/format'
import { Prose } from '../../../ui/prose'
import { Notice } from '../../../ui/states'
import { KIND_ICONS } from '../../bundle/kind-icons'

interface ExposureProps {
  review: Review
  typed: Record<string, string>
  onType?: (key: string, value: string) => void
}

/** All that the plugin runs, contacts and asks for. Nothing here is folded or cut short. */
export function Exposure({
  review: { commands, hosts, variables, update },
  typed,
  onType,
}: ExposureProps): ReactNode {
  return (
    <>
      <Part title="Runs on this computer" items={commands}>
        {({ kind, name, command, env, note = '' }) => ({
          icon: KIND_ICONS[kind],
          title: <code>{unmasked(command)}</code>,
          detail: (
            <>
              {Object.entries(env).map(([key, value]) => (
                <p key={key} className="mono">
                  {unmasked(`${key}=${value}`)}
                </p>
              ))}
              <p className="sentence">
                {KIND_LABELS[kind]} “{name}”, with your permissions. <Prose text={note} />
              </p>
            </>
          ),
        })}
      </Part>
      <Part title="Connects to" items={hosts}>
        {({ name, url, note = '' }) => ({
          icon: Globe,
          title: <code>{unmasked(url)}</code>,
          detail: (
            <>
              MCP server “{name}”. <Prose text={note} />
            </>
          ),
        })}
      </Part>
      <Part title="Needs from you" items={variables}>
        {({ key, title, sensitive, required, usedIn, existingGoesTo, default: fallback, isNew }) => ({
          icon: sensitive ? KeyRound : TextCursorInput,
          title: <code>{key}</code>,
          note: title !== key && title,
          detail: [
            usedIn.length > 0 && `Goes into the ${usedIn.join(' and the ')}.`,
            existingGoesTo
              ? existingValueSentence(key, existingGoesTo)
              : !required
                ? 'Optional.'
                : (!update || isNew) && 'You can add it later.',
          ]
            .filter(Boolean)
            .join(' '),
          // An update keeps the values that were given before.
          children: onType && (!update || isNew) && (
            <Input
              type={sensitive ? 'password' : 'text'}
              aria-label={key}
              placeholder={existingGoesTo ? 'Already set' : fallback || (sensitive ? 'Paste value' : 'Value')}
              value={Object.hasOwn(typed, key) ? typed[key] : ''}
              onChange={(value) => onType(key, value)}
            />
          ),
        })}
      </Part>
    </>
  )
}

interface PartProps<Item> {
  title: string
  items: Item[]
  children: (item: Item) => Parameters<typeof Row>[0]
}

function Part<Item extends { isNew?: boolean; was?: string }>({
  title,
  items,
  children: describe,
}: PartProps<Item>): ReactNode {
  if (items.length === 0) return null
  return (
    <Section title={title}>
      <Card>
        {items
          .toSorted((a, b) => Number(!a.isNew) - Number(!b.isNew))
          .map((item, index) => {
            const { children, detail, ...row } = describe(item)
            const former = item.was && (
              <p>
                Before: <del className="mono">{unmasked(item.was)}</del>
              </p>
            )
            return (
              <Row
                key={index}
                {...row}
                detail={
                  <>
                    {detail}
                    {former}
                  </>
                }
              >
                {item.isNew && <Badge accent>{item.was ? 'Changed' : 'New'}</Badge>}
                {children}
              </Row>
            )
          })}
      </Card>
    </Section>
  )
}

export function UpdateNovelty({
  review: { commands, hosts, variables, needsApproval, automation, update },
}: {
  review: Review
}): ReactNode {
  const novelties = Object.entries({
    command: commands,
    host: hosts,
    variable: variables,
    'automation item': automation.items,
  })
    .map(([noun, items]) => [items.filter(({ isNew }) => isNew).length, noun] as const)
    .filter(([count]) => count > 0)
    .map(([count, noun]) => counted(count, noun))

  const code = update?.changedCode ?? []
  const warnings = [
    novelties.length > 0
      ? `New or changed in this version: ${novelties.join(', ')}.`
      : needsApproval && 'What this version runs has not been approved before.',
    code.length > 0 &&
      `Code that you approved has changed: ${code.length > 3 ? counted(code.length, 'file') : code.join(', ')}.`,
  ].filter(Boolean)
  if (warnings.length > 0) return <Notice severity="warning">{warnings.join(' ')}</Notice>
  return <Notice severity="info">No new commands, hosts or variables.</Notice>
}
