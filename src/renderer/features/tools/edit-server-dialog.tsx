import { useState, type ReactNode } from 'react'
import type { ServerView } from '../../../shared/views/servers'
import { call } from '../../bridge/call'
import { useFreshQuery } from '../../bridge/use-fresh-query'
import { useTask } from '../../bridge/use-task'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { Field, TextArea } from '../../ui/field'
import { ErrorState, Loaded } from '../../ui/states'
import { probe } from '../remedies/probing'
import { editedEntry, formOf, type Entry, type ServerForm } from './server-entry'
import { ServerFields } from './server-fields'

interface EditServerProps {
  server: ServerView
  onClose: () => void
}

export function EditServerDialog({
  server: { id, name, url, enabled },
  onClose,
}: EditServerProps): ReactNode {
  const query = useFreshQuery('tools.serverEntry', { name })
  const entry = (query.data ?? {}) as Entry
  const [form, setForm] = useState<ServerForm>()
  const [typedJson, setJson] = useState<string>()
  const { run, running, error } = useTask()
  const json = (): string => typedJson ?? JSON.stringify(form ? editedEntry(entry, form) : entry, null, 2)

  const save = (): Promise<void> =>
    run(async () => {
      await call('tools.changeServer', { name, json: json() })
      onClose()
      if (enabled) void probe([id])
    })

  // A form cannot hold a line break within an argument.
  const isJson = typedJson !== undefined || /[\r\n]/.test(formOf(entry).command)
  return (
    <Dialog
      title={`Edit ${name}`}
      subtitle="*** hides a saved value. Leave it to keep the value, or type over it."
      onClose={onClose}
      onSubmit={() => void save()}
      footer={
        <>
          {!isJson && (
            <Button
              variant="link"
              disabled={!query.data}
              onClick={() => run(() => Promise.resolve(json())).then(setJson)}
            >
              Edit as JSON
            </Button>
          )}
          <span className="grow" />
          <DialogButtons onCancel={onClose} busy={running} disabled={!query.data}>
            Save
          </DialogButtons>
        </>
      }
    >
      <Loaded query={query}>
        {() =>
          isJson ? (
            <Field label="JSON">
              <TextArea required autoFocus rows={12} value={json()} onChange={setJson} />
            </Field>
          ) : (
            <ServerFields isRemote={url !== undefined} form={form ?? formOf(entry)} onChange={setForm} />
          )
        }
      </Loaded>
      {error && <ErrorState error={error} />}
    </Dialog>
  )
}
