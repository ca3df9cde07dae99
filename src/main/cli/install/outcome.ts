import { isUnusable } from '../../../shared/components'
import type { PluginView } from '../../../shared/views/plugin'
import type { Removal, RemovedPlugin, UpdateCheck } from '../../../shared/views/versions'
import { someOf } from '../../bundles'
import { showCounts } from '../output/plugin'
import { showVersion } from '../output/review'
import { showDiagnostic } from '../output/status'
import { style } from '../output/style'
import { table } from '../output/table'

const CHECK_LABELS: Record<UpdateCheck['state'], string> = {
  available: 'update available',
  current: 'up to date',
  pinned: 'pinned',
  linked: 'linked, always current',
  failed: 'could not be checked',
}

/** A line for each plugin, such as "Installed kit 1.0.0: 2 skills", and below it what is left to do. */
export function showChanged(verb: string, plugins: PluginView[]): string {
  return plugins
    .flatMap((plugin) => {
      const { id, version, commit, counts, partsOff } = plugin
      const title = [verb, style.bold(id), showVersion(version, commit)].filter(Boolean).join(' ')
      return [`${title}: ${showCounts(counts, partsOff)}`, ...notesOn(plugin).map((note) => `  ${note}`)]
    })
    .join('\n')
}

function notesOn({
  id,
  enabled,
  enabledEverywhere,
  automation,
  components,
  diagnostics,
}: PluginView): string[] {
  const waiting = components.filter(({ status }) => status === 'needs-setup')
  const isHeld = waiting.some(({ remedy }) => remedy?.action === 'approve')
  const run = (command: string): string => style.cyan(`plugboard plugins ${command} ${id}`)
  const notes = [
    enabled && enabledEverywhere === false && 'It is on in this project, and off elsewhere.',
    !enabled && `It is switched off: ${run('enable')}`,
    components.every(isUnusable) && style.yellow('Nothing in it runs in Plugboard.'),
    isHeld && `What it runs is held back until you approve it: ${run('approve')}`,
    automation === 'on' && 'Its automation is on.',
    automation === 'off' && `Its hooks and other automation are off: ${run('approve --automation')}`,
    automation === 'held' &&
      style.yellow(`Its automation has changed, and is held: ${run('approve --automation')}`),
    !isHeld && waiting.length > 0 && `See what it needs: ${run('inspect')}`,
    ...diagnostics.filter(({ severity }) => severity !== 'info').map(showDiagnostic),
  ]
  return notes.filter((note) => note !== false)
}

export function showChangedCode(changed: { id: string; files: string[] }[]): string {
  return changed
    .map(({ id, files }) => style.yellow(`Code that you approved has changed in ${id}: ${someOf(files)}`))
    .join('\n')
}

export function showChecks(checks: UpdateCheck[]): string {
  return table(
    checks.map(({ id, state, version, commit, error }) => [
      id,
      state === 'failed' ? style.red(CHECK_LABELS[state]) : CHECK_LABELS[state],
      error ? [error.message, error.hint].filter(Boolean).join(' ') : style.dim(showVersion(version, commit)),
    ]),
  )
}

export function showRemoved(removed: RemovedPlugin[]): string {
  return (
    table(removed.map(({ key, version = '', origin }) => [key, version, style.dim(origin)])) ||
    'Nothing is kept of any removed plugin.'
  )
}

export function showRemovals(removals: Removal[]): string {
  return removals
    .flatMap(({ id, purged, keptData, keptFiles, setAside, neededBy }) => [
      purged
        ? `Deleted ${style.bold(id)} with its options, secrets and data.`
        : `Uninstalled ${style.bold(id)}.`,
      ...(purged
        ? []
        : [`  Its options, switches and secrets are kept: ${style.cyan(`plugboard plugins restore ${id}`)}`]),
      ...(keptData ? [`  Its data stays in ${keptData}`] : []),
      ...(keptFiles ? [`  The files that were added to its folder stay in ${keptFiles}`] : []),
      ...(setAside ? [`  Its edited files are in ${setAside}`] : []),
      ...(neededBy.length > 0 ? [style.yellow(`  Still needed by ${neededBy.join(', ')}.`)] : []),
    ])
    .join('\n')
}
