import { type ReactNode } from 'react'
import { act } from '../../bridge/act'
import { call } from '../../bridge/call'
import { useQuery } from '../../bridge/use-query'
import { useTask } from '../../bridge/use-task'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { Field, Input, TextArea } from '../../ui/field'
import { Form } from '../../ui/form'
import { JsonBlock } from '../../ui/json-block'
import { ErrorState, Loaded } from '../../ui/states'
import { useDraft } from '../../ui/use-draft'

export function ConfigTab(): ReactNode {
  const [key, setKey] = useDraft('config key', '')
  const [json, setJson] = useDraft('config value', '')
  const { run, error } = useTask()
  const removed = useQuery('settings.removedKeys').data ?? []
  const save = (value?: string): Promise<void> =>
    run(() => call('settings.setConfig', { key: key.trim(), json: value }))

  return (
    <>
      <Section title="Change one value">
        <Form onSubmit={() => save(json)}>
          <Field label="Key">
            <Input required placeholder="settings.model" value={key} onChange={setKey} />
          </Field>
          <Field label="Value" hint="JSON, so text goes in quotes. Comments in the file are kept.">
            <TextArea required rows={2} value={json} onChange={setJson} />
          </Field>
          <div className="inline">
            <Button type="submit">Set</Button>
            <Button variant="danger" disabled={!key.trim()} onClick={() => save()}>
              Remove the key
            </Button>
          </div>
          {error && <ErrorState error={error} />}
        </Form>
      </Section>
      {removed.length > 0 && (
        <Section title="Removed keys">
          <Card>
            {removed.map((key) => (
              <Row key={key} title={<code>{key}</code>}>
                <Button onClick={() => act('settings.forgetKey', { key })}>Forget</Button>
                <Button onClick={() => act('settings.restoreKey', { key })}>Put back</Button>
              </Row>
            ))}
          </Card>
        </Section>
      )}
      <Section title="Your config, with secrets hidden">
        <Loaded query={useQuery('settings.config')}>{(config) => <JsonBlock value={config} />}</Loaded>
      </Section>
    </>
  )
}
