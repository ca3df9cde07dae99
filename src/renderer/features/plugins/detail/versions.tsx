import { History, Link2, Package, Pin } from 'lucide-react'
import type { ReactNode } from 'react'
import type { PluginRow } from '../../../../shared/views/plugin'
import { act, actFor } from '../../../bridge/act'
import { useQuery } from '../../../bridge/use-query'
import { openReview } from '../../../places/install'
import { Badge } from '../../../ui/badge'
import { Button } from '../../../ui/button'
import { Card, Row, Section } from '../../../ui/card'
import { ago, dotted } from '../../../ui/format'
import { Loaded } from '../../../ui/states'
import { Switch } from '../../../ui/switch'
import { toast } from '../../../ui/toasts'
import { About } from '../../bundle/about'
import { shortCommit, titleOf } from '../../bundle/words'

export function Versions({ plugin }: { plugin: PluginRow }): ReactNode {
  const { id, linked, pinned } = plugin
  const versions = useQuery('install.versions', { id })
  const setPinned = (pinned: boolean): Promise<boolean> => act('install.setPinned', { id, pinned })
  const rollBack = async (): Promise<void> => {
    const now = (await actFor('install.rollBack', { id }))?.value
    if (!now) return
    const version = now.version ?? (now.commit ? shortCommit(now.commit) : 'the other kept version')
    toast(`${titleOf(now)} is now at ${version}.`)
  }
  const check = (
    <Button variant="link" onClick={() => openReview({ update: [id] })}>
      Check for an update
    </Button>
  )

  return (
    <div className="stack">
      <Section title="Kept versions" aside={!linked && !pinned && check}>
        <Loaded query={versions}>
          {(kept) => (
            <Card>
              {kept.map(({ key, current, version, commit, installedAt, approved }) => (
                <Row
                  key={key}
                  icon={current ? Package : History}
                  title={version ?? shortCommit(commit ?? key)}
                  note={dotted(
                    version && commit && shortCommit(commit),
                    `installed ${ago(installedAt)}`,
                    !approved && 'not approved',
                  )}
                >
                  {current ? <Badge accent>In use</Badge> : <Button onClick={rollBack}>Roll back</Button>}
                </Row>
              ))}
              {linked ? (
                <Row
                  icon={Link2}
                  title="Linked"
                  detail="Its folder is read in place, so changes there take effect at once."
                />
              ) : (
                <Row icon={Pin} title="Pin this version" detail="A pinned plugin is left out of updates.">
                  <Switch label="Pin this version" checked={pinned} onChange={setPinned} />
                </Row>
              )}
            </Card>
          )}
        </Loaded>
      </Section>
      <About plugin={plugin} />
    </div>
  )
}
