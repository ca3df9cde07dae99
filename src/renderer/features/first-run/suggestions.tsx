import type { ReactNode } from 'react'
import type { EntryView } from '../../../shared/views/marketplace'
import { useQuery } from '../../bridge/use-query'
import { reviewInstall } from '../../places/install'
import { navigate } from '../../places/navigation'
import { Button } from '../../ui/button'
import { Card } from '../../ui/card'
import { Logo } from '../../ui/logo'
import { Loaded } from '../../ui/states'
import { titleOf } from '../bundle/words'

const SUGGESTED = 3

/** The first plugins of the built-in marketplace. */
export function Suggestions(): ReactNode {
  const marketplaces = useQuery('discover.marketplaces', { facts: true }, ['marketplaces'])
  return (
    <Loaded query={marketplaces}>
      {(all) => (
        <Card>
          {all
            .find(({ builtIn }) => builtIn)
            ?.plugins.slice(0, SUGGESTED)
            .map((entry, index) => (
              <Suggestion key={entry.id} entry={entry} isFirst={index === 0} />
            ))}
          <li className="card-more">
            <Button variant="link" onClick={() => navigate('discover')}>
              Find more in Discover
            </Button>
          </li>
        </Card>
      )}
    </Loaded>
  )
}

function Suggestion({ entry, isFirst }: { entry: EntryView; isFirst: boolean }): ReactNode {
  const { id, name, marketplace, description, hasLogo } = entry
  const logo = useQuery('discover.logo', hasLogo ? { marketplace, name } : null, []).data
  const title = titleOf(entry)
  return (
    <li className="row-main">
      <Logo name={title} image={logo} />
      <div className="row-text">
        <strong>{title}</strong>
        <p className="row-detail">{description}</p>
      </div>
      <Button
        variant={isFirst ? 'primary' : 'plain'}
        aria-label={`Install ${title}`}
        onClick={() => reviewInstall({ sources: [id] })}
      >
        Install
      </Button>
    </li>
  )
}
