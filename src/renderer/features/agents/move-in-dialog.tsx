import { useState, type ReactNode } from 'react'
import { moveInVerdict } from '../../../shared/verdicts'
import type { AgentView } from '../../../shared/views/agents'
import type { MoveInItem } from '../../../shared/views/move-in'
import { act } from '../../bridge/act'
import { call } from '../../bridge/call'
import { useFreshQuery } from '../../bridge/use-fresh-query'
import { useQuery } from '../../bridge/use-query'
import { useTask } from '../../bridge/use-task'
import { Badge } from '../../ui/badge'
import { Card, Row } from '../../ui/card'
import { Dialog } from '../../ui/dialog'
import { DialogButtons } from '../../ui/dialog-buttons'
import { ErrorState, Loaded } from '../../ui/states'
import { Switch } from '../../ui/switch'
import { toastVerdict } from '../../ui/toasts'
import { Automation } from '../install/automation'
import { Changes } from './changes'
import { sentences } from './sentences'

/** Shows which of an agent's own copies would be switched off, and in which files. */
export function MoveInDialog({
  agent: { id, name },
  onClose,
}: {
  agent: AgentView
  onClose: () => void
}): ReactNode {
  const offered = useQuery('agents.previewMoveIn', { id, force: false })
  const [picks, setPicks] = useState<Record<string, boolean>>({})
  // A plugin's automation stays in sight once it has been switched on here.
  const [automated, setAutomated] = useState<string[]>([])
  const items = offered.data?.items ?? []
  const canMove = ({ stays, mayForce }: MoveInItem): boolean => !stays || Boolean(mayForce)
  const isChosen = (item: MoveInItem): boolean => canMove(item) && (picks[item.id] ?? !item.stays)
  const request = { id, only: items.filter(isChosen).map((item) => item.id), force: true }
  const chosen = useFreshQuery('agents.previewMoveIn', request)
  const { run, running, error } = useTask()

  const move = (): Promise<void> =>
    run(async () => {
      const result = await call('agents.moveIn', request)
      onClose()
      toastVerdict(moveInVerdict(result))
    })

  return (
    <Dialog
      wide
      title={`Use Plugboard’s copies in ${name}?`}
      subtitle="Its own copies are switched off. Disconnecting switches them back on."
      onClose={onClose}
      footer={
        <DialogButtons
          onCancel={onClose}
          busy={running}
          disabled={!chosen.data?.changes.length}
          onClick={move}
        >
          Switch over
        </DialogButtons>
      }
    >
      <Loaded query={offered}>
        {() => (
          <>
            <Card>
              {items.map((item) => (
                <Row
                  key={item.kind + item.id}
                  title={item.id}
                  note={item.kind === 'plugin' ? 'Plugin' : 'MCP server'}
                  detail={sentences([item.stays, ...item.differences])}
                >
                  {canMove(item) ? (
                    <Switch
                      label={item.id}
                      checked={isChosen(item)}
                      onChange={(on) => setPicks({ ...picks, [item.id]: on })}
                    />
                  ) : (
                    <Badge>Stays</Badge>
                  )}
                </Row>
              ))}
            </Card>
            {items
              .filter((item) => item.waitsForAutomation ?? automated.includes(item.id))
              .map((item) => (
                <AutomationOffer
                  key={item.id}
                  id={item.id}
                  onSwitch={() => setAutomated([...automated, item.id])}
                />
              ))}
            {chosen.data && <Changes changes={chosen.data.changes} />}
          </>
        )}
      </Loaded>
      {(error ?? (offered.data && chosen.error)) && <ErrorState error={(error ?? chosen.error)!} />}
    </Dialog>
  )
}

function AutomationOffer({ id, onSwitch }: { id: string; onSwitch: () => void }): ReactNode {
  const { data } = useQuery('install.automation', { id })
  const change = (on: boolean): Promise<boolean> => {
    onSwitch()
    return act('install.setAutomation', { id, on, root: data!.root })
  }
  return (
    data && (
      <Automation
        title={`Automation of ${id}`}
        name={id}
        automation={data}
        isOn={data.state === 'on'}
        onSwitch={change}
      />
    )
  )
}
