import type { ReactNode } from 'react'
import { updatesVerdict } from '../../../shared/verdicts'
import type { PluginRow } from '../../../shared/views/plugin'
import { act } from '../../bridge/act'
import { call } from '../../bridge/call'
import { useLastingTask } from '../../bridge/use-task'
import { useQuery } from '../../bridge/use-query'
import { openReview } from '../../places/install'
import { Button } from '../../ui/button'
import { ago } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { ErrorState, Loading, Notice } from '../../ui/states'
import { Switch } from '../../ui/switch'
import { useKnownUpdates } from '../install/updates'

export default function UpdatesBar({ updatable }: { updatable: PluginRow[] }): ReactNode {
  const { run, cancel, running, progress, error } = useLastingTask('check for updates')
  const updates = useKnownUpdates()
  const checksDaily = useQuery('integration.preferences').data?.checksDaily ?? false
  const { ok, message, undone } = updatesVerdict(updates)
  const check = (): void => void run((task) => call('install.checkUpdates', undefined, task))

  return (
    <>
      <div className="inline">
        <Button onClick={running ? cancel : check}>{running ? 'Cancel' : 'Check for updates'}</Button>
        {updatable.length > 0 && !running && (
          <Button variant="primary" onClick={() => openReview({ update: updatable.map(({ id }) => id) })}>
            Update all
          </Button>
        )}
      </div>
      <div className="inline muted small">
        <span className="grow">
          {updates.checkedAt && `Last ${ok ? 'checked' : 'tried'} ${ago(updates.checkedAt)}`}
        </span>
        Check daily
        <Switch
          label="Check daily"
          checked={checksDaily}
          onChange={(on) => act('integration.setPreferences', { checksDaily: on })}
        />
      </div>
      {running && <Loading progress={progress} />}
      {error && <ErrorState error={error} />}
      {!ok && !running && (
        <Notice severity="warning">
          <p>{message}</p>
          <div className="short-scroll small" tabIndex={0}>
            {undone?.map(({ subject, text }) => (
              <p key={subject}>
                <strong>{subject}</strong>: <Prose text={text} />
              </p>
            ))}
          </div>
        </Notice>
      )}
    </>
  )
}
