import type { ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import { Button } from '../../ui/button'
import { Page, PageBody } from '../../ui/page'
import { Notice } from '../../ui/states'
import { probe } from '../remedies/probing'
import { ContextPicture } from './context-picture'
import type { Source } from './entries'

export function Overview({ sources }: { sources: Source[] }): ReactNode {
  const unasked = sources.flatMap(({ id, server }) => {
    const canAnswer = server?.enabled && (server.status === 'works' || server.remedy?.action === 'probe')
    return canAnswer && server.toolCount === undefined ? id : []
  })
  return (
    <Page
      title="Context"
      subtitle="What tools, skills and subagents take of each agent’s context, at about four characters a token."
    >
      <PageBody>
        {unasked.length > 0 && (
          <Notice severity="info" action={<Button onClick={() => probe(unasked)}>Check now</Button>}>
            Not counted: {counted(unasked.length, 'server')} whose tools are not known yet.
          </Notice>
        )}
        <ContextPicture />
      </PageBody>
    </Page>
  )
}
