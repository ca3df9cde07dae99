import { listPluginsIn } from '../../services'
import type { Handlers } from './context'
import { shown } from './shown-roots'

// The list is what the window waits for at start, so nothing else loads with it.
const view = () => import('../../services/plugins/view')
const switches = () => import('../../services/plugins/switches')

export const handlers: Handlers<'plugins'> = {
  'plugins.list': async ({ project }, { home }) => (await listPluginsIn(home, project)).map(shown),
  'plugins.view': async ({ id, project }, { home }) =>
    shown((await (await view()).viewPlugins(home, [id], project))[0]!),
  'plugins.reach': async ({ ids, project }, { home }) =>
    (await import('../../services/plugins/reach')).viewReach(home, ids, project),
  'plugins.setEnabled': async ({ id, enabled }, { home }) =>
    void (await (await switches()).setPluginEnabled(home, id, enabled)),
  'plugins.setComponentEnabled': async ({ id, enabled, ...component }, { home }) =>
    (await switches()).setComponentEnabled(home, id, component, enabled),
}
