import { useState, type ReactNode } from 'react'
import { call } from '../../bridge/call'
import { useTask } from '../../bridge/use-task'
import { showServer, useTools } from '../../places/tools'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { Field, Input, TextArea } from '../../ui/field'
import { Filters } from '../../ui/filters'
import { ErrorState } from '../../ui/states'
import { probe } from '../remedies/probing'
import { formOf, programEntry, remoteEntry } from './server-entry'
import { ServerFields } from './server-fields'

type Kind = 'program' | 'remote' | 'json'

const KINDS: { value: Kind; label: string }[] = [
  { value: 'program', label: 'A program' },
  { value: 'remote', label: 'A URL' },
  { value: 'json', label: 'Paste JSON' },
]

export function AddServerDialog(): ReactNode {
  const [kind, setKind] = useState<Kind>('program')
  const [form, setForm] = useState(formOf({ transport: 'streamable-http' }))
  const [name, setName] = useState('')
  const [pasted, setPasted] = useState('')
  const { run, running, error } = useTask()
  const close = (): void => useTools.setState({ isAddingServer: false })

  async function add(replace: boolean): Promise<void> {
    const ids = await run(() => {
      const entry = kind === 'remote' ? remoteEntry : programEntry
      const json = kind === 'json' ? pasted : JSON.stringify(entry(form))
      return call('tools.addServers', { json, name, replace })
    })
    if (!ids) return
    close()
    showServer(ids[0]!)
    void probe(ids)
  }

  const replace = error?.code === 'namesake' && <Button onClick={() => add(true)}>Replace it</Button>
  return (
    <Dialog
      title="Add an MCP server"
      subtitle="It is started once now, to ask for its tools."
      onClose={close}
      onSubmit={() => void add(false)}
      footer={
        <DialogButtons onCancel={close} busy={running}>
          Add server
        </DialogButtons>
      }
    >
      <Filters label="Kind of server" options={KINDS} value={kind} onChange={setKind} />
      {kind === 'json' && (
        <Field label="JSON" hint="As a README or another agent’s config has it.">
          <TextArea
            required
            rows={8}
            placeholder={'{ "mcpServers": { … } }'}
            value={pasted}
            onChange={setPasted}
          />
        </Field>
      )}
      <Field
        label="Name"
        hint={kind === 'json' ? 'Only where the JSON gives none.' : 'Its tools’ names begin with this.'}
      >
        <Input data-autofocus required={kind !== 'json'} value={name} onChange={setName} />
      </Field>
      {kind !== 'json' && <ServerFields isRemote={kind === 'remote'} form={form} onChange={setForm} />}
      {error && <ErrorState error={error} action={replace} />}
    </Dialog>
  )
}
