import './diagnostics.css'
import '../../ui/compact-row.css'
import { ClipboardCopy } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import { DIAGNOSTICS_TABS, showDiagnostics, useDiagnostics } from '../../places/diagnostics'
import { Button } from '../../ui/button'
import { Page } from '../../ui/page'
import { Tabs } from '../../ui/tabs'
import { checkAgain, copyReport } from './actions'
import { GatewaysTab } from './gateways-tab'
import { LogsTab } from './logs-tab'
import { MatrixTab } from './matrix-tab'
import { ProblemsTab } from './problems-tab'
import { TimelineTab } from './timeline-tab'
import { useProblemCount } from './use-problems'

const TABS = {
  overview: MatrixTab,
  problems: ProblemsTab,
  gateways: GatewaysTab,
  timeline: TimelineTab,
  logs: LogsTab,
}

export default function DiagnosticsScreen(): ReactNode {
  const { tab } = useDiagnostics()
  const count = useProblemCount()
  useEffect(() => void checkAgain(), [])
  const Tab = TABS[tab]
  return (
    <Page
      title="Diagnostics"
      subtitle={count === undefined ? 'Checking…' : count > 0 ? counted(count, 'problem') : 'No problems'}
      actions={
        <Button icon={ClipboardCopy} onClick={copyReport}>
          Copy report
        </Button>
      }
    >
      <Tabs label="Diagnostics" labels={DIAGNOSTICS_TABS} value={tab} onChange={showDiagnostics}>
        <Tab />
      </Tabs>
    </Page>
  )
}
