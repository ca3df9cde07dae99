import type { ReactNode } from 'react'
import type { ErrorView } from '../../../shared/views/common'
import { showDiagnostics } from '../../places/diagnostics'
import { Button } from '../../ui/button'
import { ErrorState } from '../../ui/states'

/** In place of a screen that cannot be read at all, as when the config does not parse. */
export function ScreenFailure({ error }: { error: ErrorView }): ReactNode {
  return (
    <div className="pane-failure">
      <ErrorState
        error={error}
        action={<Button onClick={() => showDiagnostics('problems')}>Open Diagnostics</Button>}
      />
    </div>
  )
}
