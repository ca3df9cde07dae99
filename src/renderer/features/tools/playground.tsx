import { Play } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ToolCallView, ToolView } from '../../../shared/views/tools'
import { call } from '../../bridge/call'
import { useTask } from '../../bridge/use-task'
import { useTools } from '../../places/tools'
import { Button } from '../../ui/button'
import { Section } from '../../ui/card'
import { Field, TextArea } from '../../ui/field'
import { Filters } from '../../ui/filters'
import { Form } from '../../ui/form'
import { JsonBlock } from '../../ui/json-block'
import { ErrorState, Loading } from '../../ui/states'
import { CallResult } from './call-result'
import { argumentsFrom, fieldsOf, jsonFrom, readJson } from './schema-fields'
import { SchemaInput } from './schema-input'

const VIEWS = (['Form', 'JSON', 'Schema'] as const).map((value) => ({ value, label: value }))

export function Playground({ tool, enabled }: { tool: ToolView; enabled: boolean }): ReactNode {
  const { agent, workspace } = useTools()
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('Form')
  const [texts, setTexts] = useState(new Map<string, string>())
  const [typedJson, setJson] = useState<string>()
  const [result, setResult] = useState<ToolCallView>()
  const { run, cancel, running, progress, error } = useTask()
  const fields = fieldsOf(tool.inputSchema)
  const json = typedJson ?? jsonFrom(fields, texts)

  function fill(name: string, text: string): void {
    setTexts(new Map(texts).set(name, text))
    setJson(undefined)
  }

  async function send(): Promise<void> {
    if (running || !enabled) return
    setResult(undefined)
    const answer = await run((task) => {
      const args = view === 'JSON' ? readJson(json.trim() || '{}', 'The text') : argumentsFrom(fields, texts)
      return call(
        'tools.call',
        { tool: tool.name, args: args as Record<string, unknown>, agent, workspace },
        task,
      )
    })
    if (answer) setResult(answer)
  }

  async function chooseWorkspace(): Promise<void> {
    useTools.setState({ workspace: (await call('desktop.choosePath', { kind: 'folder' })) ?? workspace })
  }

  return (
    <>
      <Section
        title="Try it"
        aside={<Filters label="Arguments as" options={VIEWS} value={view} onChange={setView} />}
      >
        {view === 'Schema' ? (
          <JsonBlock value={{ input: tool.inputSchema, output: tool.outputSchema }} />
        ) : (
          <div className="playground">
            <Form onSubmit={send}>
              {view === 'JSON' ? (
                <Field label="Arguments">
                  <TextArea placeholder="{}" value={json} onChange={setJson} />
                </Field>
              ) : (
                fields.map((field) => (
                  <SchemaInput
                    key={field.name}
                    field={field}
                    value={texts.get(field.name) ?? ''}
                    onChange={(text) => fill(field.name, text)}
                  />
                ))
              )}
              <div className="inline">
                <Button type="submit" variant="primary" icon={Play} busy={running} disabled={!enabled}>
                  Call
                </Button>
                {running && <Button onClick={cancel}>Cancel</Button>}
                <span className="grow muted small truncate" title={workspace}>
                  This really runs it{workspace && `, in ${workspace}`}
                </span>
                <Button variant="link" onClick={chooseWorkspace}>
                  Workspace…
                </Button>
              </div>
            </Form>
          </div>
        )}
      </Section>
      {running && progress && <Loading progress={progress} />}
      {error && <ErrorState error={error} />}
      <div role="status">{result && <CallResult {...result} />}</div>
    </>
  )
}
