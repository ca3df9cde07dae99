import { FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '../../bridge/call'
import { useQuery } from '../../bridge/use-query'
import { useProject } from '../../places/project'
import { useSettings } from '../../places/settings'
import { Button } from '../../ui/button'
import { Select } from '../../ui/field'
import { Loaded } from '../../ui/states'
import { Findings } from '../problems/findings'
import { EffectiveValues } from './effective-values'
import { Trust, TrustPrompt } from './trust'
import { useGatewayWorkspaces } from './trust-watch'

export function WorkspaceTab(): ReactNode {
  const { project } = useProject()
  const { workspace = project, trustReview } = useSettings()
  const known = new Set([...useGatewayWorkspaces(), ...(workspace ? [workspace] : [])])

  async function chooseFolder(): Promise<void> {
    const folder = await call('desktop.choosePath', { kind: 'folder' })
    if (folder) useSettings.setState({ workspace: folder })
  }

  return (
    <>
      <p className="muted">
        Plugins supply defaults, your config comes next, and a project’s <code>.plugboard/settings.json</code>{' '}
        has the last word.
      </p>
      <div className="inline">
        <Select
          aria-label="Workspace"
          className="input grow"
          value={workspace ?? ''}
          options={[
            { value: '', label: 'No workspace' },
            ...[...known].map((value) => ({ value, label: value })),
          ]}
          onChange={(value) => useSettings.setState({ workspace: value })}
        />
        <Button icon={FolderOpen} onClick={chooseFolder}>
          Choose a folder…
        </Button>
      </div>
      {workspace && <Trust workspace={workspace} />}
      {trustReview && <TrustPrompt {...trustReview} />}
      <Loaded query={useQuery('settings.effective', { workspace: workspace || undefined })}>
        {(view) => (
          <>
            <Findings
              title="Problems"
              diagnostics={view.diagnostics.filter(({ code }) => code !== 'untrusted-workspace')}
            />
            <EffectiveValues {...view} />
          </>
        )}
      </Loaded>
    </>
  )
}
