import { Play } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { ErrorView } from '../../../shared/views/common'
import type { ToolCallView, ToolView } from '../../../shared/views/tools'
import { call, errorView } from '../../bridge/call'
import { useTask } from '../../bridge/use-task'
import { useProject } from '../../places/project'
import { useTools } from '../../places/tools'
import { Button } from '../../ui/button'
import { Section } from '../../ui/card'
import { Field, TextArea } from '../../ui/field'
import { Filters } from '../../ui/filters'
import { Form } from '../../ui/form'
import { JsonBlock } from '../../ui/json-block'
import { ErrorState, Loading } from '../../ui/states'
import { useDraft } from '../../ui/use-draft'
import { CallResult } from './call-result'
import { argumentsOf, asForm, asJson, BLANK_FORM, fieldsOf, withField, type Typed } from './schema-fields'
import { SchemaInput } from './schema-input'

type View = 'form' | 'json' | 'schema'

const VIEWS: { value: View; label: string }[] = [
  { value: 'form', label: 'Form' },
  { value: 'json', label: 'JSON' },
  { value: 'schema', label: 'Schema' },
]

export function Playground({ tool, enabled }: { tool: ToolView; enabled: boolean }): ReactNode {
  const { project } = useProject()
  const { agent, workspace = project } = useTools()
  const [typed, setTyped] = useDraft<Typed>(`arguments ${tool.name}`, BLANK_FORM)
  const [showsSchema, showSchema] = useState(false)
  const [result, setResult] = useState<ToolCallView>()
  const [invalid, setInvalid] = useState<ErrorView>()
  const { run, cancel, running, progress, error } = useTask()
  const fields = fieldsOf(tool.inputSchema)
  const view = showsSchema ? 'schema' : 'json' in typed ? 'json' : 'form'
  const unlisted = Object.keys('carried' in typed ? typed.carried : {}).filter(
    (key) => !fields.some(({ name }) => name === key),
  )

  /** Text that the other view cannot hold stays where it is, with the reason. */
  function show(next: View): void {
    showSchema(next === 'schema')
    setInvalid(undefined)
    try {
      if (next !== 'schema')
        setTyped(next === 'json' ? { json: asJson(fields, typed) } : asForm(fields, typed))
    } catch (cause) {
      setInvalid(errorView(cause))
    }
  }

  async function send(): Promise<void> {
    if (running || !enabled) return
    setResult(undefined)
    setInvalid(undefined)
    const answer = await run((task) =>
      call('tools.call', { tool: tool.name, args: argumentsOf(fields, typed), agent, workspace }, task),
    )
    if (answer) setResult(answer)
  }

  async function chooseWorkspace(): Promise<void> {
    useTools.setState({ workspace: (await call('desktop.choosePath', { kind: 'folder' })) ?? workspace })
  }

  return (
    <>
      <Section
        title="Try it"
        aside={<Filters label="Arguments as" options={VIEWS} value={view} onChange={show} />}
      >
        {showsSchema ? (
          <JsonBlock value={{ input: tool.inputSchema, output: tool.outputSchema }} />
        ) : (
          <div className="playground">
            <Form onSubmit={send}>
              {'json' in typed ? (
                <Field label="Arguments">
                  <TextArea placeholder="{}" value={typed.json} onChange={(json) => setTyped({ json })} />
                </Field>
              ) : (
                fields.map((field) => (
                  <SchemaInput
                    key={field.name}
                    field={field}
                    value={typed.texts.get(field.name) ?? ''}
                    onChange={(text) => setTyped(withField(typed, field.name, text))}
                  />
                ))
              )}
              {unlisted.length > 0 && (
                <p className="muted small">Also sent, from the JSON: {unlisted.join(', ')}</p>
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
      {invalid ? <ErrorState error={invalid} /> : error && <ErrorState error={error} />}
      <div role="status">{result && <CallResult {...result} />}</div>
    </>
  )
}
