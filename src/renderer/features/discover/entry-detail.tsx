import { CloudDownload, Plus } from 'lucide-react'
import { memo, useState, type ReactNode } from 'react'
import { FORMAT_LABELS } from '../../../shared/labels'
import type { EntryView } from '../../../shared/views/marketplace'
import { useQuery } from '../../bridge/use-query'
import { reviewInstall } from '../../places/install'
import { showPlugin } from '../../places/plugins'
import { useProjectQuery } from '../../places/project'
import { Button } from '../../ui/button'
import { dotted } from '../../ui/format'
import { Link } from '../../ui/link'
import { Page, PageBody } from '../../ui/page'
import { EmptyState, ErrorState, Loading } from '../../ui/states'
import { titleOf } from '../bundle/words'
import { useStagedReview } from '../install/use-staged-review'
import { EntryLogo } from './entry-row'
import { Preview } from './preview'

export const EntryDetail = memo(function EntryDetail({
  entry,
  isInstalled,
}: {
  entry: EntryView
  isInstalled: boolean
}) {
  const { id, format, version, author, marketplace, installable, remote } = entry
  const install = (
    <Button
      variant="primary"
      icon={Plus}
      disabled={!installable}
      onClick={() => reviewInstall({ sources: [id] })}
    >
      Install
    </Button>
  )
  return (
    <Page
      picture={<EntryLogo entry={entry} large />}
      title={titleOf(entry)}
      subtitle={dotted(
        format && `${FORMAT_LABELS[format]} bundle`,
        version,
        author && `by ${author}`,
        `from ${marketplace}`,
      )}
      actions={isInstalled ? <Button onClick={() => showPlugin(id)}>Show in Plugins</Button> : install}
    >
      {isInstalled || (installable && !remote) ? (
        <AtHand entry={entry} isInstalled={isInstalled} />
      ) : (
        <NotAtHand entry={entry} />
      )}
    </Page>
  )
})

function AtHand({ entry, isInstalled }: { entry: EntryView; isInstalled: boolean }): ReactNode {
  const { id, marketplace, name } = entry
  const installed = useProjectQuery('plugins.view', isInstalled ? { id } : null)
  const inPlace = useQuery('discover.preview', isInstalled ? null : { marketplace, name }, [
    'marketplaces',
    'setup',
  ])
  const { data, error } = isInstalled ? installed : inPlace
  if (data) return <Preview plugin={data} />
  return <Outline entry={entry}>{error ? <ErrorState error={error} /> : <Loading />}</Outline>
}

function NotAtHand({ entry }: { entry: EntryView }): ReactNode {
  const [isWanted, setWanted] = useState(false)
  if (isWanted) return <Fetched entry={entry} onCancel={() => setWanted(false)} />
  return (
    <Outline entry={entry}>
      {entry.installable ? (
        <EmptyState
          icon={CloudDownload}
          title="Its files are elsewhere"
          actions={<Button onClick={() => setWanted(true)}>Look inside</Button>}
        >
          Fetch them to see its readme and what would work. Nothing is installed or run.
        </EmptyState>
      ) : (
        <ErrorState
          error={{ code: 'not-installable', message: entry.reason ?? 'This entry cannot be installed.' }}
        />
      )}
    </Outline>
  )
}

function Fetched({ entry, onCancel }: { entry: EntryView; onCancel: () => void }): ReactNode {
  const { staged, progress, error } = useStagedReview({ install: { sources: [entry.id] } })
  const review = staged?.reviews.find(({ dependencyOf }) => !dependencyOf)
  if (review) return <Preview plugin={review.plugin} />
  return (
    <Outline entry={entry}>
      {error ? <ErrorState error={error} /> : <Loading progress={progress} />}
      <div>
        <Button autoFocus onClick={onCancel}>
          {error ? 'Back' : 'Cancel'}
        </Button>
      </div>
    </Outline>
  )
}

/** What the catalogue alone says. */
function Outline({
  entry: { description, homepage },
  children,
}: {
  entry: EntryView
  children: ReactNode
}): ReactNode {
  return (
    <PageBody>
      {description && <p className="summary">{description}</p>}
      {homepage && (
        <p className="summary">
          <Link href={homepage}>{homepage}</Link>
        </p>
      )}
      {children}
    </PageBody>
  )
}
