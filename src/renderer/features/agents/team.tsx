import { FileDown, FileUp } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import type { ExportResult } from '../../../shared/views/team'
import { actFor } from '../../bridge/act'
import { call } from '../../bridge/call'
import { useProject } from '../../places/project'
import { Button } from '../../ui/button'
import { Card, Row } from '../../ui/card'
import { Notice } from '../../ui/states'
import { Findings } from '../problems/findings'
import { SyncDialog } from './sync-dialog'

export function Team(): ReactNode {
  const { project } = useProject()
  const [exported, setExported] = useState<ExportResult>()
  const [syncing, setSyncing] = useState<string>()

  async function exportFile(): Promise<void> {
    const file = await call('integration.chooseTeamFile')
    if (file) setExported((await actFor('agents.exportTeam', { file, project }))?.value)
  }

  return (
    <>
      <Card>
        <Row
          icon={FileUp}
          title="Export"
          detail="Each plugin’s origin, commit and switches, the tool names and the policy, for this computer or the project that is chosen in the sidebar. No secrets, so it can be committed."
        >
          <Button onClick={exportFile}>Export…</Button>
        </Row>
        <Row
          icon={FileDown}
          title="Sync"
          detail="Makes this computer, or the project that is chosen in the sidebar, match a team file, after a review. Content whose hash differs is refused."
        >
          <Button onClick={async () => setSyncing(await call('desktop.choosePath', { kind: 'file' }))}>
            Sync…
          </Button>
        </Row>
      </Card>
      {exported && (
        <div className="stack" role="status">
          <Notice severity="info">
            Wrote {counted(exported.plugins.length, 'plugin')} to <code>{exported.file}</code>.
          </Notice>
          <Findings title="What will not travel" diagnostics={exported.diagnostics} />
        </div>
      )}
      {syncing && <SyncDialog file={syncing} onClose={() => setSyncing(undefined)} />}
    </>
  )
}
