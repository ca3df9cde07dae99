import './review.css'
import { useEffect, useState, type ReactNode } from 'react'
import type { ReviewSubject, StagedReview } from '../../../../shared/contract/install'
import type { ErrorView } from '../../../../shared/views/common'
import type { PluginView } from '../../../../shared/views/plugin'
import { call } from '../../../bridge/call'
import { useTask } from '../../../bridge/use-task'
import { closeInstall, openReview, useInstall } from '../../../places/install'
import { nameOfProject } from '../../../places/project'
import { Button } from '../../../ui/button'
import { Dialog } from '../../../ui/dialog'
import { Checkbox } from '../../../ui/field'
import { Notice } from '../../../ui/states'
import { BundleLogo } from '../../bundle/bundle-logo'
import { Files } from '../../bundle/files'
import { finishInstall, namesOf } from './finish'
import { FailedChecks } from './outcomes'
import { describeReview, PluginReviews } from './plugin-reviews'

interface DecisionProps {
  subject: ReviewSubject
  staged: StagedReview
  onFailure: (error: ErrorView) => void
}

export function Decision({
  subject,
  staged: { ticket, reviews, checks = [] },
  onFailure,
}: DecisionProps): ReactNode {
  const values = useInstall(({ typedValues }) => typedValues)
  const [installDeps, setInstallDeps] = useState(false)
  const [automation, setAutomation] = useState<Record<string, boolean>>({})
  const [browsing, browse] = useState<{ plugin: PluginView; path?: string }>()
  const { run, running, progress, error } = useTask()
  useEffect(() => error && onFailure(error), [error, onFailure])

  const only = reviews.length === 1 ? reviews[0] : undefined
  const [verb, done] = verbsFor(subject)

  async function commit(): Promise<void> {
    const committed = await run((task) => call('install.commit', { ticket, installDeps, automation }, task))
    if (!committed) return
    // Past a certain step an install cannot be cancelled, and another review may be open by now.
    if (useInstall.getState().subject === subject) closeInstall()
    await finishInstall(committed, values, done)
  }

  return (
    <Dialog
      wide
      title={`${verb} ${namesOf(reviews.map(({ plugin }) => plugin))}?`}
      subtitle={only && describeReview(only)}
      picture={only && <BundleLogo plugin={only.plugin} large />}
      onClose={browsing ? () => browse(undefined) : closeInstall}
      onSubmit={() => void (running || browsing || commit())}
      footer={
        <>
          {(browsing || only) && (
            <Button variant="link" onClick={() => browse(browsing ? undefined : only)}>
              {browsing ? 'Back to the review' : 'Browse files'}
            </Button>
          )}
          <span className="grow truncate muted small" role="status">
            {progress?.message}
          </span>
          <Button onClick={closeInstall}>Cancel</Button>
          <Button
            type={browsing ? 'button' : 'submit'}
            variant="primary"
            busy={running}
            onClick={browsing && (() => void commit())}
          >
            {verb}
          </Button>
        </>
      }
    >
      {browsing ? (
        <Files
          root={browsing.plugin.root}
          path={browsing.path}
          onOpen={(path) => browse({ ...browsing, path })}
        />
      ) : (
        <>
          {'install' in subject && subject.install.project && (
            <Notice
              severity="info"
              action={
                <Button onClick={() => openReview({ install: { ...subject.install, project: undefined } })}>
                  For all projects
                </Button>
              }
            >
              It is switched on for {nameOfProject(subject.install.project)} alone.
            </Notice>
          )}
          <FailedChecks checks={checks} />
          <PluginReviews
            isNamed={!!only}
            isNewInstall={'install' in subject}
            reviews={reviews}
            values={values}
            onType={(typedValues) => useInstall.setState({ typedValues })}
            automation={automation}
            onSwitch={setAutomation}
            onBrowse={(plugin) => browse({ plugin })}
          />
          {reviews.some(({ offersInstallDeps }) => offersInstallDeps) && (
            <Checkbox checked={installDeps} onChange={setInstallDeps}>
              Download the npm packages that a server needs, with <code>npm ci --ignore-scripts</code>
            </Checkbox>
          )}
        </>
      )}
    </Dialog>
  )
}

function verbsFor(subject: ReviewSubject): [asked: string, done: string] {
  if ('approve' in subject) return ['Approve', 'Approved']
  if ('update' in subject) return ['Update', 'Updated']
  if ('restore' in subject) return ['Restore', 'Restored']
  if ('sync' in subject) return ['Sync', 'Synced']
  return 'install' in subject && subject.install.force ? ['Replace', 'Replaced'] : ['Install', 'Installed']
}
