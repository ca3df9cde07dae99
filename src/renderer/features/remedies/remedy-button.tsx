import { LoaderCircle } from 'lucide-react'
import { type ReactNode } from 'react'
import type { Task } from '../../../shared/views/common'
import type { Remedy } from '../../../shared/views/plugin'
import { act } from '../../bridge/act'
import { call, errorView } from '../../bridge/call'
import { refreshQueries } from '../../bridge/use-query'
import { useLastingTask } from '../../bridge/use-task'
import { openReview } from '../../places/install'
import { showPlugin } from '../../places/plugins'
import { askForTrust } from '../../places/settings'
import { Button } from '../../ui/button'
import { toast, toastError } from '../../ui/toasts'
import { probe } from './probing'

interface RemedyButtonProps {
  remedy: Remedy
  pluginId: string
  serverId?: string
}

/** The one action that takes a component from Needs setup to Works. */
export function RemedyButton({ remedy, pluginId, serverId = pluginId }: RemedyButtonProps): ReactNode {
  switch (remedy.action) {
    case 'approve':
      return <Button onClick={() => openReview({ approve: pluginId })}>Review</Button>
    case 'configure':
      return <Button onClick={() => showPlugin(pluginId, 'options')}>Set up</Button>
    case 'probe':
      return <Button onClick={() => probe([serverId])}>Check</Button>
    case 'trust':
      return <Button onClick={() => reviewTrust(remedy.workspace)}>Review project</Button>
    case 'install-program':
      return <Button onClick={() => refreshQueries()}>Look again</Button>
    case 'choose-lsp': {
      const choice = { id: serverId, extensions: remedy.extensions }
      return <Button onClick={() => act('servers.chooseForLanguage', choice)}>Use this one</Button>
    }
    case 'sign-in':
      return (
        <TaskButton
          id={`sign in ${serverId}`}
          label="Sign in"
          work={async (task) => toast(`Signed in. ${await call('servers.signIn', { id: serverId }, task)}`)}
        />
      )
    case 'install-deps':
      return (
        <TaskButton
          id={`packages ${pluginId}`}
          label="Install packages"
          work={async (task) => {
            await call('install.packages', { id: pluginId }, task)
            await probe([pluginId])
          }}
        />
      )
  }
}

function reviewTrust(workspace: string): Promise<void> {
  return call('settings.reviewTrust', { workspace }).then(
    (review) => review && askForTrust(review),
    (error) => toastError(errorView(error)),
  )
}

interface TaskButtonProps {
  id: string
  label: string
  work: (task: Task) => Promise<void>
}

/** Turns into its own Cancel while the work goes on, which it does on any screen. */
function TaskButton({ id, label, work }: TaskButtonProps): ReactNode {
  const { run, cancel, running, progress } = useLastingTask(id)
  const start = (): void =>
    void run((task) => work(task).catch((error) => task.signal?.aborted || toastError(errorView(error))))
  return (
    <Button
      icon={running ? LoaderCircle : undefined}
      title={progress?.message}
      onClick={running ? cancel : start}
    >
      {running ? 'Cancel' : label}
    </Button>
  )
}
