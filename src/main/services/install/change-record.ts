import type { PluginView } from '../../../shared/views/plugin'
import { PlugboardError } from '../../base'
import { changeStore, findById, rootOf, type Home, type InstallRecord } from '../../store'
import { viewPlugins } from '../plugins/view'
import { succeed } from './succession'

/** Replaces one plugin's record, and returns the plugin as it then is. A yes is for the version at `reviewedRoot` alone. */
export async function changeRecord(
  home: Home,
  typed: string,
  change: (record: InstallRecord) => InstallRecord,
  reviewedRoot?: string,
): Promise<PluginView> {
  const id = await changeStore(home, (store) => {
    const target = findById(store.records, typed)
    if (reviewedRoot && reviewedRoot !== rootOf(home, target)) {
      throw new PlugboardError('changed', `${target.id} has changed since you reviewed it.`, {
        hint: 'Review it again.',
      })
    }
    succeed(store, [{ installed: target, next: change(target) }])
    return target.id
  })
  return (await viewPlugins(home, [id]))[0]!
}
