import { FileText, Import, Ruler } from 'lucide-react'
import { type ReactNode } from 'react'
import type { AgentSettingsChange, AgentView } from '../../../shared/views/agents'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { showAgents } from '../../places/agents'
import { showToolsOf } from '../../places/tools'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { Page, PageBody } from '../../ui/page'
import { Prose } from '../../ui/prose'
import { SavedSelect } from '../../ui/saved-select'
import { ErrorState, Notice } from '../../ui/states'
import { refreshAgents } from '../remedies/refresh'
import { PolicyRows } from '../settings/policy-rows'
import { AgentLogo } from './agent-logo'
import { FromDocs } from './from-docs'
import { Withheld } from './withheld'

interface AgentDetailProps {
  agent: AgentView
  status: string
  onConnect: () => void
}

/** What the config accepts. */
const NAME_CAPS = Array.from({ length: 49 }, (_, index) => String(64 - index))

export function AgentDetail({ agent, status, onConnect }: AgentDetailProps): ReactNode {
  const { id, name, found, connected, configFile, problem, settings, quirks, diagnostics, fromDocs } = agent
  const { ownCopies } = agent
  const sharedPolicy = useQuery('settings.policy').data ?? {}
  const change = (change: AgentSettingsChange): Promise<boolean> => act('agents.change', { id, change })
  const actions = (
    <>
      {found && (
        <Button icon={Import} onClick={() => showAgents(id, 'import')}>
          Import…
        </Button>
      )}
      {!connected && (
        <Button variant={found ? 'primary' : 'plain'} onClick={onConnect}>
          Connect…
        </Button>
      )}
    </>
  )

  return (
    <Page title={name} subtitle={status} picture={<AgentLogo id={id} large />} actions={actions}>
      <PageBody>
        {/* Connect does what the hint would say of the command line. */}
        {problem && (
          <ErrorState error={problem.code === 'name-taken' ? { ...problem, hint: undefined } : problem} />
        )}
        {diagnostics.map((diagnostic, index) => (
          <Notice
            key={index}
            severity={diagnostic.severity}
            action={
              diagnostic.severity === 'error' ? (
                <Button onClick={refreshAgents}>Try again</Button>
              ) : (
                <Button onClick={onConnect}>Connect again…</Button>
              )
            }
          >
            <Prose text={diagnostic.message} />
          </Notice>
        ))}
        {ownCopies.plugins.length + ownCopies.servers.length > 0 && (
          <Notice
            severity="info"
            action={<Button onClick={() => showAgents(id, 'move-in')}>Switch over…</Button>}
          >
            {name} still uses its own copies of what Plugboard has too.
          </Notice>
        )}
        {fromDocs && <FromDocs name={name} />}
        {!found && (
          <Notice severity="info">
            It has left no files on this computer. You can connect it ahead of time.
          </Notice>
        )}
        <Card>
          <Row icon={FileText} title="Its settings" detail={<code>{configFile}</code>}>
            {found && <Button onClick={() => act('desktop.showInFolder', { path: configFile })}>Show</Button>}
          </Row>
        </Card>
        <Section
          title="What it is served"
          aside={
            <Button variant="link" onClick={() => showToolsOf(id)}>
              See its tools and context
            </Button>
          }
        >
          <Card>
            <PolicyRows inherits={sharedPolicy} policy={settings} onChange={change} />
            <Row icon={Ruler} title="Longest tool name" detail="Longer ones get an alias.">
              <SavedSelect
                label="Longest tool name"
                value={String(settings.maxToolNameLength ?? 64)}
                options={NAME_CAPS.map((value) => ({ value, label: `${value} characters` }))}
                onChange={(value) => change({ maxToolNameLength: Number(value) })}
              />
            </Row>
          </Card>
          <p className="muted small">{quirks.join(' ')}</p>
        </Section>
        <Withheld agent={agent} onChange={change} />
      </PageBody>
    </Page>
  )
}
