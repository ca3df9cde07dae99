import type { ReactNode } from 'react'
import type { PluginRow } from '../../../shared/views/plugin'
import { call } from '../../bridge/call'
import { useTask } from '../../bridge/use-task'
import { openReview } from '../../places/install'
import { Button } from '../../ui/button'
import { ErrorState, Loading } from '../../ui/states'
import { toastError } from '../../ui/toasts'
import { noteUpdates, useUpdates } from '../install/updates'

export default function UpdatesBar({ updatable }: { updatable: PluginRow[] }): ReactNode {
  const { run, cancel, running, progress, error } = useTask()

  async function check(): Promise<void> {
    const checks = await run((task) => call('install.checkUpdates', undefined, task))
    if (!checks) return
    noteUpdates(checks)
    useUpdates.setState({ wasChecked: true })
    const failed = checks.filter(({ error }) => error)
    const cause = failed[0]?.error
    const subject = failed.length === 1 ? failed[0]?.id : `${failed.length} plugins`
    if (cause)
      toastError({ code: cause.code, message: `${subject} could not be checked.`, hint: cause.message })
  }

  return (
    <>
      <div className="inline">
        <Button onClick={running ? cancel : () => void check()}>
          {running ? 'Cancel' : 'Check for updates'}
        </Button>
        {updatable.length > 0 && !running && (
          <Button variant="primary" onClick={() => openReview({ update: updatable.map(({ id }) => id) })}>
            Update all
          </Button>
        )}
      </div>
      {running && <Loading progress={progress} />}
      {error && <ErrorState error={error} />}
    </>
  )
}
