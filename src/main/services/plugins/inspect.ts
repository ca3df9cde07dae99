import type { Task } from '../../../shared/views/common'
import type { PluginView } from '../../../shared/views/plugin'
import { errorCode } from '../../base'
import { readSetup, type InstalledPlugin } from '../../settings'
import { findById, idFinder, type Home, type Origin } from '../../store'
import { viewInstalled } from './view'

const LOOKS_LIKE_SOURCE = /^[.~]|[/\\:]/

/** Installed plugins by id, and whatever else could be installed. Nothing is installed or started. */
export async function inspectPlugins(
  home: Home,
  names: string[],
  { marketplace, workspace }: { marketplace?: string; workspace?: string } = {},
  task: Task = {},
): Promise<PluginView[]> {
  const previews = (): Promise<typeof import('./preview')> => import('./preview')
  if (marketplace) {
    const { entriesOf, previewPlugins } = await previews()
    return previewPlugins(home, await entriesOf(home, marketplace, names, task), task)
  }

  const setup = names.every((name) => LOOKS_LIKE_SOURCE.test(name)) ? undefined : readSetup(home, workspace)
  const installed = new Map<string, InstalledPlugin>()
  const others = new Map<string, { id?: string; origin: Origin }>()
  const find = idFinder(setup?.plugins ?? [])
  for (const name of names) {
    try {
      installed.set(name, LOOKS_LIKE_SOURCE.test(name) ? findById([], name) : find(name))
    } catch (error) {
      if (errorCode(error) !== 'not-installed') throw error
      const wanted = await (await previews()).recognise(home, name, LOOKS_LIKE_SOURCE.test(name), task)
      if (!wanted) throw error
      others.set(name, wanted)
    }
  }

  const views = [
    ...(setup && installed.size > 0 ? await viewInstalled(setup, [...installed.values()]) : []),
    ...(others.size > 0 ? await (await previews()).previewPlugins(home, [...others.values()], task) : []),
  ]
  const order = [...installed.keys(), ...others.keys()]
  return names.map((name) => views[order.indexOf(name)]!)
}
