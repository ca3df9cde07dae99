import { SlidersHorizontal } from 'lucide-react'
import { type ReactNode } from 'react'
import type { OptionChanges } from '../../../shared/views/options'
import { call } from '../../bridge/call'
import { useQuery } from '../../bridge/use-query'
import { useTask } from '../../bridge/use-task'
import { Button } from '../../ui/button'
import { EmptyState, ErrorState, Loaded } from '../../ui/states'
import { toast } from '../../ui/toasts'
import { useDraft } from '../../ui/use-draft'
import { OptionField } from './option-field'
import { probe } from './probing'

export function Options({ of = 'plugin', id }: { of?: 'plugin' | 'server'; id: string }): ReactNode {
  const subject = `${of}:${id}`
  const view = useQuery('options.view', { id: subject })
  const [changes, setChanges] = useDraft<OptionChanges>(`options ${subject}`, {})
  const { run, running, error } = useTask()

  async function save(): Promise<void> {
    if (!(await run(() => call('options.set', { id: subject, changes }).then(() => true)))) return
    setChanges({})
    toast('Options saved.')
    await probe([id])
  }

  return (
    <Loaded query={view}>
      {({ options, storageNote }) =>
        options.length === 0 ? (
          <EmptyState icon={SlidersHorizontal} title="No options">
            This plugin asks for no values or secrets.
          </EmptyState>
        ) : (
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault()
              void save()
            }}
          >
            {options.map((option) => (
              <OptionField
                key={option.key}
                option={option}
                draft={Object.hasOwn(changes, option.key) ? changes[option.key] : undefined}
                onChange={(value) => setChanges({ ...changes, [option.key]: value })}
              />
            ))}
            {error && <ErrorState error={error} />}
            <div className="inline">
              <Button
                type="submit"
                variant="primary"
                busy={running}
                disabled={Object.keys(changes).length === 0}
              >
                Save
              </Button>
              <span className="muted small">
                {Object.keys(changes).length > 0 ? 'Not saved yet.' : storageNote}
              </span>
            </div>
          </form>
        )
      }
    </Loaded>
  )
}
