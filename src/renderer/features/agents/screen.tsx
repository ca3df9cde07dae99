import './agents.css'
import { BookOpen, Cable, Unplug, Users } from 'lucide-react'
import { type ReactNode } from 'react'
import type { AgentView } from '../../../shared/views/agents'
import type { GatewayStatus } from '../../../shared/views/gateway'
import { useQuery } from '../../bridge/use-query'
import { showAgents, useAgents } from '../../places/agents'
import { COMPACT_ROW_HEIGHT, CompactRow } from '../../ui/compact-row'
import { ago, dotted } from '../../ui/format'
import { Page, PageBody, SplitPane } from '../../ui/page'
import { VirtualList } from '../../ui/virtual-list'
import { ScreenFailure } from '../problems/screen-failure'
import { AgentDetail } from './agent-detail'
import { AgentLogo } from './agent-logo'
import { AgentSwitch } from './agent-switch'
import { ConnectDialog } from './connect-dialog'
import { ImportDialog } from './import-dialog'
import { Leave } from './leave'
import { MoveInDialog } from './move-in-dialog'
import { OtherClients } from './other-clients'
import { SkillFolders } from './skill-folders'
import { Team } from './team'

const TOPICS = [
  {
    id: 'other',
    icon: Cable,
    name: 'Other clients',
    about: 'A snippet for any MCP client',
    View: OtherClients,
  },
  {
    id: 'skills',
    icon: BookOpen,
    name: 'Skills folders',
    about: 'Put skills where agents find them',
    View: SkillFolders,
  },
  { id: 'team', icon: Users, name: 'Team', about: 'Share this set-up as one file', View: Team },
  {
    id: 'leave',
    icon: Unplug,
    name: 'Disconnect all',
    about: 'Take back what was written',
    View: Leave,
  },
] as const

const closeDialog = (): void => useAgents.setState({ dialog: undefined })

export default function AgentsScreen(): ReactNode {
  const { data, error } = useQuery('agents.list')
  const live = useQuery('gateway.status', undefined, ['activity']).data
  const { selected, dialog } = useAgents()
  if (error) return <ScreenFailure error={error} />
  if (!data) return null

  const entries = [
    ...data.agents.filter(({ found }) => found),
    ...TOPICS,
    ...data.agents.filter(({ found }) => !found),
  ]
  const current = entries.find(({ id }) => id === selected) ?? entries[0]!
  const list = (
    <>
      <div className="list-head agents-head">
        <h2>Agents</h2>
        <p className="muted small">One switch gives an agent all your plugins.</p>
      </div>
      <VirtualList
        label="Agents"
        items={entries}
        rowHeight={COMPACT_ROW_HEIGHT}
        keyOf={({ id }) => id}
        selectedKey={current.id}
        onSelect={({ id }) => showAgents(id)}
      >
        {(entry, isSelected) => (
          <CompactRow
            picture={
              'icon' in entry ? <entry.icon className="agents-topic muted" /> : <AgentLogo id={entry.id} />
            }
            title={'found' in entry && !entry.found ? entry.name : <strong>{entry.name}</strong>}
            detail={'about' in entry ? entry.about : statusOf(entry, live)}
            isHead={'about' in entry}
            isSelected={isSelected}
            onSelect={() => showAgents(entry.id)}
          >
            {'found' in entry && entry.found && (
              <AgentSwitch
                agent={entry}
                tabIndex={isSelected ? 0 : -1}
                onConnect={() => showAgents(entry.id, 'connect')}
              />
            )}
          </CompactRow>
        )}
      </VirtualList>
    </>
  )

  return (
    <>
      <SplitPane list={list} detailKey={current.id}>
        {'View' in current ? (
          <Page title={current.name} subtitle={current.about}>
            <PageBody>
              <current.View />
            </PageBody>
          </Page>
        ) : (
          <AgentDetail
            agent={current}
            status={statusOf(current, live)}
            onConnect={() => showAgents(current.id, 'connect')}
          />
        )}
      </SplitPane>
      {'found' in current && dialog === 'connect' && <ConnectDialog agent={current} onClose={closeDialog} />}
      {'found' in current && dialog === 'move-in' && <MoveInDialog agent={current} onClose={closeDialog} />}
      {'found' in current && dialog === 'import' && (
        <ImportDialog id={current.id} name={current.name} onClose={closeDialog} />
      )}
    </>
  )
}

function statusOf(
  { id, found, connected, problem, diagnostics, fromDocs }: AgentView,
  live?: GatewayStatus,
): string {
  if (problem || diagnostics.length > 0) return 'Needs attention'
  if (!connected)
    return found ? dotted('Not connected', fromDocs && 'built from its docs') : 'Not found on this computer'
  const lastCall = live?.lastCalls.find(({ agent }) => agent === id)
  const isRunning = live?.gateways.some(({ agent }) => agent === id)
  return dotted(
    isRunning ? 'Running' : 'Connected',
    lastCall ? `last called ${ago(lastCall.at)}` : 'no call yet',
    fromDocs && 'built from its docs',
  )
}
