import { CircleCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Problem } from '../../../shared/views/problems'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { showPlugin } from '../../places/plugins'
import { showServer } from '../../places/tools'
import { Button } from '../../ui/button'
import { Card, Row, Section } from '../../ui/card'
import { SearchField } from '../../ui/field'
import { matcher } from '../../ui/search'
import { Loaded } from '../../ui/states'
import { titleOf } from '../bundle/words'
import { ProblemRow } from '../problems/problem-row'
import { RemedyButton } from '../remedies/remedy-button'
import { Doctor } from './doctor'

const AT_A_TIME = 40

export function ProblemsTab(): ReactNode {
  return (
    <div className="stack problems">
      <Doctor />
      <Loaded query={useQuery('diagnostics.problems')}>
        {(problems) => <Problems problems={problems} />}
      </Loaded>
    </div>
  )
}

const subjectOf = ({ plugin }: Problem): string => (plugin ? titleOf(plugin) : 'Your config')

function Problems({ problems }: { problems: Problem[] }): ReactNode {
  const [search, setSearch] = useState('')
  const [shown, setShown] = useState(AT_A_TIME)
  const matches = matcher(search)
  const found = problems.filter((problem) =>
    matches(`${subjectOf(problem)} ${problem.message}`.toLowerCase()),
  )
  const field = problems.length > 0 && (
    <SearchField label="Search problems" value={search} onChange={setSearch} />
  )
  return (
    <Section title="Plugins and settings" aside={field}>
      <Card>
        {found.slice(0, shown).map((problem, index) => (
          <ProblemRow key={`${index} ${problem.message}`} subject={subjectOf(problem)} problem={problem}>
            <Fix {...problem} />
          </ProblemRow>
        ))}
        {found.length === 0 && (
          <Row icon={CircleCheck} title={problems.length > 0 ? 'No problem matches' : 'No problems'} />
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

function Fix({ plugin, component, path }: Problem): ReactNode {
  const configFile = useQuery('settings.storage', plugin ? null : undefined).data?.configFile
  const { remedy, serverId } = component ?? {}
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
