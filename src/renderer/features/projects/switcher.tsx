import './projects.css'
import { useState, type ReactNode } from 'react'
import type { ProjectView } from '../../../shared/views/projects'
import { act } from '../../bridge/act'
import { useQuery } from '../../bridge/use-query'
import { nameOfProject, useProject } from '../../places/project'
import { Button } from '../../ui/button'
import { Dialog } from '../../ui/dialog'
import { Select } from '../../ui/field'
import { askForProject, chooseProject } from './choose'

/** No project's root is this. */
const ANOTHER = '…'

/** Lists the folders where agents have run, and those with choices of their own. */
export default function ProjectSwitcher(): ReactNode {
  const { project } = useProject()
  const known = useQuery('projects.list').data ?? []
  const [gone, askAbout] = useState<ProjectView>()
  const roots = [...new Set([...known.map(({ root }) => root), ...(project ? [project] : [])])]
  const names = roots.map(nameOfProject)
  const goneAt = (root: string): ProjectView | undefined =>
    known.find((one) => one.root === root && !one.exists)
  const labelOf = (root: string, index: number): string => {
    const isUnique = names.indexOf(names[index]!) === names.lastIndexOf(names[index]!)
    return `${isUnique ? names[index] : root}${goneAt(root) ? ' (gone)' : ''}`
  }

  function choose(value: string): void {
    if (value === ANOTHER) void chooseProject()
    else if (goneAt(value)) askAbout(goneAt(value))
    else useProject.setState({ project: value || undefined })
  }

  return (
    <>
      <Select
        className="input project-switcher"
        aria-label="Project"
        title={project}
        data-chosen={project ? '' : undefined}
        value={project ?? ''}
        options={[
          { value: '', label: 'All projects' },
          ...roots.map((value, index) => ({ value, label: labelOf(value, index) })),
          { value: ANOTHER, label: 'Choose a folder…' },
        ]}
        onChange={choose}
      />
      {gone && <GoneDialog {...gone} onClose={() => askAbout(undefined)} />}
    </>
  )
}

function GoneDialog({ root, name, onClose }: ProjectView & { onClose: () => void }): ReactNode {
  async function move(to?: string): Promise<void> {
    if (!(await act('projects.move', { from: root, to }))) return
    useProject.setState({ project: to })
    onClose()
  }
  async function find(): Promise<void> {
    const to = await askForProject()
    if (to) await move(to)
  }
  return (
    <Dialog
      title={`${name} is no longer there`}
      subtitle={<code>{root}</code>}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" onClick={() => move()}>
            Forget it
          </Button>
          <Button variant="primary" onClick={find}>
            Find it…
          </Button>
        </>
      }
    >
      <p>If the folder has moved, the plugins that you chose for it can move with it.</p>
    </Dialog>
  )
}
