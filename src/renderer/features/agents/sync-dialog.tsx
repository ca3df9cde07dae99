import { CircleCheck, ListChecks, Minus, Plus, Replace, Tag, ToggleRight } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { syncVerdict } from '../../../shared/verdicts'
import type { SyncPlan } from '../../../shared/views/team'
import { useFreshQuery } from '../../bridge/use-fresh-query'
import { useTask } from '../../bridge/use-task'
import { nameOfProject, useProject } from '../../places/project'
import { Card, Row, Section } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { Checkbox } from '../../ui/field'
import { EmptyState, ErrorState, Loaded } from '../../ui/states'
import { apply } from './apply'

const ICONS = {
  install: Plus,
  replace: Replace,
  remove: Minus,
  switch: ToggleRight,
  policy: ListChecks,
  names: Tag,
}

export function SyncDialog({ file, onClose }: { file: string; onClose: () => void }): ReactNode {
  const [prune, setPrune] = useState(false)
  const chosen = useProject().project
  const [isForProject, setForProject] = useState(true)
  const project = isForProject ? chosen : undefined
  const query = useFreshQuery('agents.checkTeam', { file, prune, project })
  const { run, running, error } = useTask()
  const differences = query.data?.differences ?? []
  const installs = differences.some(({ kind }) => kind === 'install' || kind === 'replace')
  const extra = query.data?.extra ?? []

  const start = (): Promise<void> =>
    run(async (task) => {
      await apply({ sync: { file, prune, project } }, installs, task)
      onClose()
    })

  return (
    <Dialog
      wide
      title="Sync with a team file"
      subtitle={<code>{file}</code>}
      onClose={onClose}
      footer={
        <DialogButtons onCancel={onClose} busy={running} disabled={differences.length === 0} onClick={start}>
          {installs ? 'Review and sync…' : 'Sync'}
        </DialogButtons>
      }
    >
      {chosen && (
        <Checkbox checked={isForProject} onChange={setForProject}>
          For {nameOfProject(chosen)} alone
        </Checkbox>
      )}
      <Loaded query={query}>{(plan) => <Differences {...plan} />}</Loaded>
      {(prune || extra.length > 0) && (
        <Checkbox checked={prune} onChange={setPrune}>
          Also {project ? 'switch off' : 'uninstall'} the plugins that the file does not list{' '}
          <span className="muted">{extra.join(', ')}</span>
        </Checkbox>
      )}
      {error && <ErrorState error={error} />}
    </Dialog>
  )
}

function Differences(plan: SyncPlan): ReactNode {
  const { inSync, differences } = plan
  if (inSync)
    return (
      <EmptyState icon={CircleCheck} title={syncVerdict({ ...plan, file: 'the file', held: [] }).message} />
    )
  return (
    <Section title="What changes">
      <Card>
        {differences.map(({ kind, subject, change }, index) => (
          <Row key={index} icon={ICONS[kind]} title={subject} detail={change} />
        ))}
      </Card>
    </Section>
  )
}
