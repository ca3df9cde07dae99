import { useState, type ReactNode } from 'react'
import { rankerOf } from '../../../shared/search/ranker'
import { describeSkill } from '../../../shared/search/skills'
import type { SkillRow } from '../../../shared/views/content'
import { act } from '../../bridge/act'
import { useProjectQuery } from '../../places/project'
import { showSettings } from '../../places/settings'
import { Button } from '../../ui/button'
import { SearchField } from '../../ui/field'
import { dotted } from '../../ui/format'
import { Page, PageBody } from '../../ui/page'
import { Loaded, Notice } from '../../ui/states'
import { Switch } from '../../ui/switch'
import { VirtualList } from '../../ui/virtual-list'
import type { Source } from './entries'
import { describeSource } from './words'

const rankSkills = rankerOf(describeSkill, 'any')

export function BuiltInDetail({ source }: { source: Source }): ReactNode {
  return (
    <Page title={source.name} subtitle={dotted('Built in', describeSource(source))}>
      <PageBody>
        {source.id === 'bundle-skills' ? (
          <Skills />
        ) : (
          <Notice severity="info" action={<Button onClick={() => showSettings('policy')}>Policy</Button>}>
            One set of tools serves every language. A file’s extension picks the server.
          </Notice>
        )}
      </PageBody>
    </Page>
  )
}

function Skills(): ReactNode {
  const [search, setSearch] = useState('')
  return (
    <>
      <div className="inline">
        <SearchField label="Search skills and commands" value={search} onChange={setSearch} />
      </div>
      <Loaded query={useProjectQuery('tools.skills', {})}>
        {(skills) => {
          const found = rankSkills(skills, search)
          if (found.length === 0) return <p className="muted">Nothing matches.</p>
          return (
            <div className="card list-card">
              <VirtualList label="Skills and commands" items={found} rowHeight={50} keyOf={({ id }) => id}>
                {(skill) => <Skill {...skill} />}
              </VirtualList>
            </div>
          )
        }}
      </Loaded>
    </>
  )
}

function Skill({ plugin, kind, name, description, enabled }: SkillRow): ReactNode {
  return (
    <div className="compact-row">
      <div className="grow">
        <p className="truncate">
          <strong>{kind === 'command' ? `/${name}` : name}</strong>{' '}
          <span className="muted small">{plugin}</span>
        </p>
        <p className="muted small truncate" title={description}>
          {description}
        </p>
      </div>
      <Switch
        label={`${kind} ${name}`}
        checked={enabled}
        onChange={(enabled) => act('plugins.setComponentEnabled', { id: plugin, kind, name, enabled })}
      />
    </div>
  )
}
