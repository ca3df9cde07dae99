import { Send, Webhook } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { HookPackRow, HookResult } from '../../../shared/views/content'
import { call } from '../../bridge/call'
import { useQuery } from '../../bridge/use-query'
import { useTask } from '../../bridge/use-task'
import { Badge, StatusBadge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { Field, Input, TextArea } from '../../ui/field'
import { Form } from '../../ui/form'
import { EmptyState, ErrorState, Loaded, Notice } from '../../ui/states'
import { useDraft } from '../../ui/use-draft'

export function HooksTab(): ReactNode {
  return (
    <Loaded query={useQuery('settings.hookPacks')}>
      {(packs) =>
        packs.length === 0 ? (
          <EmptyState icon={Webhook} title="No hook packs">
            A plugin’s hook pack runs when a gateway starts or a tool is called.
          </EmptyState>
        ) : (
          <>
            <Section title="Hook packs">
              <Card>{packs.map(packRow)}</Card>
            </Section>
            <EmitEvent />
          </>
        )
      }
    </Loaded>
  )
}

function packRow({ plugin, name, events, enabled, status, reason }: HookPackRow): ReactNode {
  return (
    <Row
      key={`${plugin}/${name}`}
      icon={Webhook}
      title={name}
      note={plugin}
      detail={reason ?? <code>{events.join(', ')}</code>}
    >
      {enabled ? <StatusBadge status={status} /> : <Badge>Off</Badge>}
    </Row>
  )
}

function EmitEvent(): ReactNode {
  const [event, setEvent] = useDraft('hook event', '')
  const [context, setContext] = useDraft('hook context', '')
  const [results, setResults] = useState<HookResult[]>()
  const { run, running, error } = useTask()
  const emit = async (): Promise<void> =>
    setResults(await run((task) => call('settings.emitHookEvent', { event: event.trim(), context }, task)))

  return (
    <Section title="Send an event">
      <Form onSubmit={emit}>
        <Field label="Event">
          <Input required placeholder="gateway:startup" value={event} onChange={setEvent} />
        </Field>
        <Field label="Context" hint="Optional. A JSON object that handlers get as event.context.">
          <TextArea rows={2} value={context} onChange={setContext} />
        </Field>
        <div>
          <Button type="submit" icon={Send} busy={running}>
            Send
          </Button>
        </div>
        {error && <ErrorState error={error} />}
        {results?.length === 0 && (
          <Notice severity="info">No enabled hook pack listens for that event.</Notice>
        )}
        {Boolean(results?.length) && <Card>{results?.map(resultRow)}</Card>}
      </Form>
    </Section>
  )
}

function resultRow({ plugin, name, ok, error, messages, durationMs }: HookResult): ReactNode {
  return (
    <Row
      key={`${plugin}/${name}`}
      title={name}
      note={`${Math.round(durationMs)} ms`}
      detail={error ?? messages.join(' ')}
    >
      <StatusBadge status={ok ? 'works' : 'broken'}>{ok ? 'Handled' : 'Failed'}</StatusBadge>
    </Row>
  )
}
