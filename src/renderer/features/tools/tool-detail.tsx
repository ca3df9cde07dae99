import type { ReactNode } from 'react'
import type { ToolSummary } from '../../../shared/contract/tools'
import { counted } from '../../../shared/labels'
import type { Denial } from '../../../shared/views/tools'
import { act } from '../../bridge/act'
import { showAgents } from '../../places/agents'
import { useProject, useProjectQuery } from '../../places/project'
import { showSettings } from '../../places/settings'
import { useTools } from '../../places/tools'
import { Button } from '../../ui/button'
import { dotted } from '../../ui/format'
import { Page, PageBody } from '../../ui/page'
import { Prose } from '../../ui/prose'
import { Loaded, Notice } from '../../ui/states'
import type { Source } from './entries'
import { Playground } from './playground'
import { hintOf } from './words'

export function ToolDetail({ tool, source }: { tool: ToolSummary; source: Source }): ReactNode {
  const { name, title, alias, tokens, denial, repair } = tool
  const definition = useProjectQuery('tools.describe', { name })
  const facts = dotted(`from ${source.name}`, hintOf(tool), `about ${counted(tokens, 'token')}`)
  return (
    <Page
      title={title ?? tool.originalName}
      subtitle={
        <>
          <code>{name}</code> · {facts}
        </>
      }
    >
      <PageBody>
        {denial && <Denied tool={tool} denial={denial} />}
        {alias && (
          <Notice severity="info">
            This agent sees it as <code>{alias}</code>. Rules still match the full name.
          </Notice>
        )}
        {repair && <Notice severity="info">{repair}</Notice>}
        <Loaded query={definition}>
          {(full) =>
            full && (
              <>
                {full.description && (
                  <p className="tool-description">
                    <Prose text={full.description} />
                  </p>
                )}
                <Playground tool={full} enabled={tool.enabled} />
              </>
            )
          }
        </Loaded>
      </PageBody>
    </Page>
  )
}

function Denied({ tool: { name, switchable }, denial }: { tool: ToolSummary; denial: Denial }): ReactNode {
  const { agent } = useTools()
  const owner = /^agents\.entries\.(.+)\.tools$/.exec(denial.source)?.[1]
  const showRule = (): void =>
    owner ? showAgents(owner) : showSettings(denial.source === 'tools' ? 'policy' : 'config')
  const action = switchable ? (
    <Button
      onClick={() =>
        act('tools.setEnabled', { name, enabled: true, agent, project: useProject.getState().project })
      }
    >
      Switch on
    </Button>
  ) : (
    <Button onClick={showRule}>Show the rule</Button>
  )
  return (
    <Notice severity="warning" action={action}>
      <Prose text={denial.reason} />
    </Notice>
  )
}
