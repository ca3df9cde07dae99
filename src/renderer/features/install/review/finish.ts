import type { Committed } from '../../../../shared/contract/install'
import type { PluginView } from '../../../../shared/views/plugin'
import { actFor } from '../../../bridge/act'
import { useDiscover } from '../../../places/discover'
import { useNavigation } from '../../../places/navigation'
import { showPlugin } from '../../../places/plugins'
import { toast, toastVerdict } from '../../../ui/toasts'
import { titleOf } from '../../bundle/words'
import { probe } from '../../remedies/probing'

/** What the user typed in the review, by plugin id and then by key. */
export type TypedValues = Record<string, Record<string, string>>

export function namesOf(plugins: PluginView[]): string {
  return plugins.length === 1 ? titleOf(plugins[0]!) : `${plugins.length} plugins`
}

/** Shows the result, stores what was typed, and asks the servers for their tools. */
export async function finishInstall(
  { plugins, verdict }: Committed,
  values: TypedValues,
  done: string,
): Promise<void> {
  const ids = plugins.map(({ id }) => id)
  useDiscover.setState(({ picked }) => ({ picked: picked.filter((id) => !ids.includes(id)) }))

  const message = `${done} ${namesOf(plugins)}.`
  const show = (): void => showPlugin(ids[0]!)
  // Someone who is browsing a catalogue keeps their place.
  const isBrowsing = useNavigation.getState().screen === 'discover'
  if (verdict) toastVerdict(verdict)
  else toast(message, isBrowsing ? { label: 'Show', run: show } : undefined)
  if (!isBrowsing && ids.length > 0) show()

  for (const [id, typed] of Object.entries(values)) {
    // One at a time, so that a value which is refused does not take the others with it.
    for (const [key, value] of Object.entries(typed).filter(([, value]) => value)) {
      const storageNote = (await actFor('options.set', { id: `plugin:${id}`, changes: { [key]: value } }))
        ?.value
      if (storageNote) toast(storageNote)
    }
  }
  await probe(plugins.filter(({ counts }) => counts.some(({ kind }) => kind === 'mcp')).map(({ id }) => id))
}
