import { RefreshCw, Store, Trash } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '../../../shared/labels'
import type { Task } from '../../../shared/views/common'
import type { MarketplaceView } from '../../../shared/views/marketplace'
import { call } from '../../bridge/call'
import { refreshQueries } from '../../bridge/use-query'
import { useTask } from '../../bridge/use-task'
import { NO_FILTERS, useDiscover } from '../../places/discover'
import { IconButton } from '../../ui/button'
import { Row } from '../../ui/card'
import { ago, dotted } from '../../ui/format'
import { Prose } from '../../ui/prose'

export function MarketplaceRow({ marketplace }: { marketplace: MarketplaceView }): ReactNode {
  const { name, source, builtIn, fetchedAt, refreshError, plugins, diagnostics } = marketplace
  const { run, error } = useTask()
  const change = (work: (task: Task) => Promise<void>): Promise<void> =>
    run(work).then(() => refreshQueries(['marketplaces']))
  const remove = async (): Promise<void> => {
    await call('discover.remove', { name })
    useDiscover.setState(({ picked }) => ({
      ...NO_FILTERS,
      picked: picked.filter((id) => !id.endsWith(`@${name}`)),
    }))
  }
  const problem =
    error?.message ?? refreshError ?? diagnostics.find(({ severity }) => severity === 'error')?.message

  return (
    <Row
      icon={Store}
      title={name}
      note={dotted(
        counted(plugins.length, 'plugin'),
        builtIn && 'built in',
        fetchedAt && `fetched ${ago(fetchedAt)}`,
      )}
      detail={
        <>
          {!builtIn && <p className="mono">{source}</p>}
          {problem && (
            <p className="marketplace-problem">
              <Prose text={problem} /> {fetchedAt && refreshError && 'The last good copy is in use.'}
            </p>
          )}
        </>
      }
    >
      {!builtIn && (
        <>
          <IconButton
            icon={RefreshCw}
            label={`Refresh ${name}`}
            onClick={() => change((task) => call('discover.refresh', { name }, task))}
          />
          <IconButton icon={Trash} label={`Remove ${name}`} onClick={() => change(remove)} />
        </>
      )}
    </Row>
  )
}
