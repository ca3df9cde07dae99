import {
  findProject,
  listProjects,
  moveProject,
  previewProjectSwitch,
  setEnabledInProject,
} from '../../services'
import type { Handlers } from './context'

export const handlers: Handlers<'projects'> = {
  'projects.list': (_, { home }) => listProjects(home),
  'projects.find': ({ folder }, { home }) => findProject(home, folder),
  'projects.previewSwitch': ({ id, enabled, project }, { home }) =>
    previewProjectSwitch(home, [id], enabled, project),
  'projects.switch': ({ id, enabled, project }, { home }) =>
    setEnabledInProject(home, [id], enabled, project),
  'projects.move': ({ from, to }, { home }) => moveProject(home, from, to),
}
