import { Blocks, CircleCheck, RefreshCw, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { searchCatalogue } from '../../places/discover'
import { navigate } from '../../places/navigation'
import { usePlugins } from '../../places/plugins'
import { Button } from '../../ui/button'
import { EmptyState } from '../../ui/states'
import { useKnownUpdates } from '../install/updates'

export function NoPlugins({ isFirstRun }: { isFirstRun: boolean }): ReactNode {
  const { search, filter } = usePlugins()
  const { checkedAt, unchecked } = useKnownUpdates()
  if (search.trim()) {
    const action = <Button onClick={() => searchCatalogue(search)}>Search in Discover</Button>
    return <EmptyState icon={SearchX} title="No plugin matches" actions={action} />
  }
  if (isFirstRun) {
    return (
      <EmptyState
        icon={Blocks}
        title="No plugins yet"
        actions={<Button onClick={() => navigate('discover')}>Browse plugins</Button>}
      >
        Pick one from a marketplace, or drop a folder or archive here.
      </EmptyState>
    )
  }
  // The bar above says which, and why.
  if (filter === 'updates' && unchecked.length > 0) return null
  if (filter === 'updates' && !checkedAt) {
    return (
      <EmptyState icon={RefreshCw} title="Not checked yet">
        Plugboard contacts a plugin’s origin only when you ask, or daily once you allow it.
      </EmptyState>
    )
  }
  const titles = {
    all: '',
    attention: 'Nothing needs attention',
    updates: 'No updates',
    off: 'Every plugin is on',
  }
  return <EmptyState icon={CircleCheck} title={titles[filter]} />
}
