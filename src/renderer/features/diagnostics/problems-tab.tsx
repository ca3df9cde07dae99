import { CircleCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Problem } from '../../../shared/views/problems'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { showAgents } from '../../places/agents'
import { showPlugin } from '../../places/plugins'
import { showWorkspace } from '../../places/settings'
import { showServer } from '../../places/tools'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { SearchField } from '../../ui/field'
import { matcher } from '../../ui/search'
import { Loaded } from '../../ui/states'
import { titleOf } from '../bundle/words'
import { ProblemRow } from '../problems/problem-row'
import { RemedyButton } from '../remedies/remedy-button'
import { checkAgain, repair } from './actions'
import { useProblems } from './use-problems'

const AT_A_TIME = 40

export function ProblemsTab(): ReactNode {
  return (
    <div className="problems">
      <Loaded query={useProblems()}>{(problems) => <Problems problems={problems} />}</Loaded>
    </div>
  )
}

const subjectOf = ({ plugin, agent, project }: Problem): string =>
  plugin ? titleOf(plugin) : (agent?.name ?? project ?? 'Your set-up')

function Problems({ problems }: { problems: Problem[] }): ReactNode {
  const [search, setSearch] = useState('')
  const [shown, setShown] = useState(AT_A_TIME)
  const matches = matcher(search)
  const found = problems.filter((problem) =>
    matches(`${subjectOf(problem)} ${problem.message}`.toLowerCase()),
  )
  const repairs = problems.flatMap(({ repair }) => repair?.id ?? [])
  const actions = (
    <div className="inline">
      <Button variant="link" onClick={checkAgain}>
        Check again
      </Button>
      {repairs.length > 1 && <Button onClick={() => repair(repairs)}>Repair all</Button>}
      {problems.length > 1 && <SearchField label="Search problems" value={search} onChange={setSearch} />}
    </div>
  )
  return (
    <Section title="What is wrong" aside={actions}>
      <Card>
        {found.slice(0, shown).map((problem, index) => (
          <ProblemRow key={`${index} ${problem.message}`} subject={subjectOf(problem)} problem={problem}>
            <Fix {...problem} />
          </ProblemRow>
        ))}
        {found.length === 0 && (
          <Row
            icon={CircleCheck}
            title={problems.length > 0 ? 'No problem matches' : 'Nothing'}
            note={problems.length === 0 && 'Plugins, their files, agents and settings are in order.'}
          />
        )}
        {found.length > shown && (
          <li className="card-more">
            <Button variant="link" onClick={() => setShown(2 * shown)}>
              Show more ({found.length - shown} left)
            </Button>
          </li>
        )}
      </Card>
    </Section>
  )
}

function Fix({ plugin, component, path, code, agent, project, repair: mend }: Problem): ReactNode {
  const configFile = useQuery('settings.storage', plugin ? null : undefined).data?.configFile
  const { remedy, serverId } = component ?? {}
  if (mend) return <Button onClick={() => repair([mend.id])}>{mend.label}</Button>
  if (agent) return <Button onClick={() => showAgents(agent.id)}>Show agent</Button>
  if (project && code === 'untrusted-workspace')
    return <Button onClick={() => showWorkspace(project)}>Review…</Button>
  if (!plugin) {
    if (serverId) return <Button onClick={() => showServer(serverId)}>Show server</Button>
    const file = path ?? configFile
    return file && <Button onClick={() => act('desktop.showInFolder', { path: file })}>Show file</Button>
  }
  if (remedy) return <RemedyButton remedy={remedy} pluginId={plugin.id} serverId={serverId} />
  const isInBundle = path && !/^([a-z]:)?[/\\]/i.test(path)
  if (isInBundle) return <Button onClick={() => showPlugin(plugin.id, 'files', path)}>Open file</Button>
  return <Button onClick={() => showPlugin(plugin.id)}>Show plugin</Button>
}
