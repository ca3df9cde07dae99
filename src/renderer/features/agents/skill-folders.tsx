import { Folder } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { Card, Row } from '../../ui/card'
import { Switch } from '../../ui/switch'
import { Findings } from '../problems/findings'

export function SkillFolders(): ReactNode {
  const folders = useQuery('agents.list').data?.skillFolders ?? []
  return (
    <>
      <Card>
        {folders.map(({ id, path, linked, readers, count }) => (
          <Row
            key={id}
            icon={Folder}
            title={<code>{path}</code>}
            note={linked && counted(count, 'skill')}
            detail={`Read by ${readers.join(', ')}.`}
          >
            <Switch
              label={path}
              checked={linked}
              onChange={(on) => act('agents.linkSkillFolder', { id, on })}
            />
          </Row>
        ))}
      </Card>
      <Findings title="Left out" diagnostics={folders.flatMap(({ diagnostics }) => diagnostics)} />
      <p className="muted small">
        A connected agent needs none of these. They are for other clients that read them, and hold skills and
        commands only. Skills that you put there yourself are never touched.
      </p>
    </>
  )
}
