import './agents.css'
import { BookOpen, CopyMinus, Ruler } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { AgentView, ConnectPreview } from '../../../shared/views/agents'
import { call } from '../../bridge/call'
import { useFreshQuery } from '../../bridge/use-fresh-query'
import { useTask } from '../../bridge/use-task'
import { Card, Row, Section } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { Checkbox } from '../../ui/field'
import { listed } from '../../ui/format'
import { ErrorState, Loaded, Notice } from '../../ui/states'
import { toast } from '../../ui/toasts'
import { tellOfRefresh } from '../remedies/refresh'
import { Changes } from './changes'
import { FromDocs } from './from-docs'

/** Shows the exact edit to an agent's file, and makes it on a yes. */
export function ConnectDialog({ agent, onClose }: { agent: AgentView; onClose: () => void }): ReactNode {
  const { id, name } = agent
  const [replace] = useState(agent.problem?.code === 'name-taken')
  const [skills, setSkills] = useState(true)
  const preview = useFreshQuery('agents.previewConnect', { id, skills, replace })
  const { run, running, error } = useTask()

  const connect = (): Promise<void> =>
    run(async () => {
      const result = await call('agents.connect', { id, skills, replace })
      onClose()
      toast(`${name} is connected. Restart it to see your plugins.`)
      tellOfRefresh(result)
    })

  return (
    <Dialog
      wide
      title={`Connect ${name}?`}
      subtitle="All that it writes is listed below. Files are backed up first, and disconnecting undoes it."
      onClose={onClose}
      footer={
        <DialogButtons
          onCancel={onClose}
          busy={running}
          disabled={!preview.data || Boolean(preview.error)}
          onClick={connect}
        >
          {replace ? 'Replace and connect' : 'Connect'}
        </DialogButtons>
      }
    >
      {replace && <Notice severity="warning">{agent.problem?.message}</Notice>}
      {agent.fromDocs && <FromDocs name={name} />}
      <Loaded query={preview}>
        {(plan) => (
          <>
            <Edit {...plan} />
            <Changes {...plan} />
            <SideEffects {...plan} />
          </>
        )}
      </Loaded>
      {(agent.takesPlugins || agent.skillFolders.length > 0) && (
        <Checkbox checked={skills} onChange={setSkills}>
          {agent.takesPlugins ? 'Hand over whole plugins' : 'Put skills into its folder'}{' '}
          <span className="muted">or else it gets only servers and skills, through the gateway</span>
        </Checkbox>
      )}
      {error && <ErrorState error={error} />}
    </Dialog>
  )
}

function Edit({ file, edit }: ConnectPreview): ReactNode {
  if (!edit) return <p>The entry is in its settings already.</p>
  const titles = {
    create: 'Creates this file',
    add: `Adds this at line ${edit.line}`,
    replace: `Replaces the entry at line ${edit.line}`,
  }
  return (
    <Section title={titles[edit.action]}>
      <figure className="file-edit">
        <figcaption className="mono">{file}</figcaption>
        <pre>{edit.text.replace(/^\n+|\n+$/g, '')}</pre>
      </figure>
    </Section>
  )
}

function SideEffects({ alsoMoved, defaults: { maxToolNameLength }, withheld }: ConnectPreview): ReactNode {
  const own = [...withheld.plugins, ...withheld.servers]
  if (!maxToolNameLength && own.length + alsoMoved.length === 0) return null
  return (
    <Section title="Also">
      <Card>
        {alsoMoved.length > 0 && (
          <Row
            icon={BookOpen}
            title={`Whole plugins for ${listed(alsoMoved)} too`}
            note="in place of the skills folder that they shared"
          />
        )}
        {own.length > 0 && (
          <Row icon={CopyMinus} title="Not served, since it has them itself" detail={own.join(', ')} />
        )}
        {maxToolNameLength && (
          <Row
            icon={Ruler}
            title="Long tool names get an alias"
            note={`past ${maxToolNameLength} characters`}
          />
        )}
      </Card>
    </Section>
  )
}
