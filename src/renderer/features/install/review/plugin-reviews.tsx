import type { ReactNode } from 'react'
import { counted } from '../../../../shared/labels'
import type { PluginView } from '../../../../shared/views/plugin'
import type { Review } from '../../../../shared/views/review'
import { Button } from '../../../ui/button'
import { dotted, fileSize } from '../../../ui/format'
import { Notice } from '../../../ui/states'
import { BundleLogo } from '../../bundle/bundle-logo'
import { InAgents } from '../../bundle/in-agents'
import { NothingRuns } from '../../bundle/not-run'
import { provenance, titleOf } from '../../bundle/words'
import { Findings } from '../../problems/findings'
import { Automation } from '../automation'
import { Contents } from './contents'
import { Exposure, UpdateNovelty } from './exposure'
import { FileChanges } from './file-changes'
import type { TypedValues } from './finish'
import { Removed } from './removed'

interface PluginReviewsProps {
  reviews: Review[]
  values?: TypedValues
  /** Without it, the variables are listed but not asked for. */
  onType?: (values: TypedValues) => void
  /** By plugin id, the automation switches that the user has moved. */
  automation?: Record<string, boolean>
  onSwitch?: (automation: Record<string, boolean>) => void
  /** Whether the dialog's own head names the one plugin. */
  isNamed?: boolean
  /** False where the user asked about a plugin that they know to be installed. */
  isNewInstall?: boolean
  onBrowse?: (plugin: PluginView) => void
}

export function describeReview({ plugin, files, bytes, dependencyOf, update }: Review): string {
  const before = update?.fromVersion
  const version =
    before && plugin.version && before !== plugin.version ? `${before} → ${plugin.version}` : plugin.version
  const size = files > 0 && `${counted(files, 'file')}, ${fileSize(bytes)}`
  return dotted(provenance({ ...plugin, version }), size, dependencyOf && `needed by ${dependencyOf}`)
}

/** Among several, those that run or contact something come first. */
export function PluginReviews({
  reviews,
  values = {},
  onType,
  automation = {},
  onSwitch,
  onBrowse,
  isNamed,
  isNewInstall,
}: PluginReviewsProps): ReactNode {
  return reviews
    .toSorted((a, b) => Number(b.needsApproval) - Number(a.needsApproval))
    .map((review) => {
      const { plugin, update, nothingRuns } = review
      const typed = Object.hasOwn(values, plugin.id) ? values[plugin.id]! : {}
      const wasAutomated = review.automation.state === 'on'
      const isAutomated = Object.hasOwn(automation, plugin.id) ? automation[plugin.id]! : wasAutomated
      const components = (isAutomated !== wasAutomated && review.componentsIfSwitched) || plugin.components
      return (
        <div key={plugin.id} className="review stack">
          {!isNamed && (
            <div className="inline">
              <BundleLogo plugin={plugin} />
              <div className="grow">
                <h3 className="truncate">{titleOf(plugin)}</h3>
                <p className="muted small">{describeReview(review)}</p>
              </div>
              {onBrowse && (
                <Button variant="link" onClick={() => onBrowse(plugin)}>
                  Browse files
                </Button>
              )}
            </div>
          )}
          {review.isInstalled && isNewInstall && (
            <Notice severity="info">
              This version is installed already. Installing it again keeps its switches and options.
            </Notice>
          )}
          {nothingRuns && <NothingRuns />}
          {update && <UpdateNovelty review={review} />}
          <Exposure
            review={review}
            typed={typed}
            onType={
              onType && ((key, value) => onType({ ...values, [plugin.id]: { ...typed, [key]: value } }))
            }
          />
          {plugin.agentNames ? (
            <InAgents plugin={{ ...plugin, components }} />
          ) : (
            <Contents counts={plugin.counts} />
          )}
          <Automation
            name={titleOf(plugin)}
            automation={review.automation}
            isOn={isAutomated}
            onSwitch={onSwitch && ((on) => onSwitch({ ...automation, [plugin.id]: on }))}
          />
          {update && <Removed {...update} />}
          <Findings
            title="Problems"
            diagnostics={plugin.diagnostics.filter(({ severity }) => severity !== 'info')}
          />
          {update && <FileChanges changes={update.changes} />}
        </div>
      )
    })
}
