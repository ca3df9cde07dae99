import * as z from 'zod/mini'
import type { ProjectSwitchPreview, ProjectView } from '../views/projects'
import { takes, takesNothing } from './call'

/** Without `enabled`, the plugin follows its switch for all projects again. */
const choice = { id: z.string(), enabled: z.optional(z.boolean()), project: z.string() }

export const projectCalls = {
  'projects.list': takesNothing().returns<ProjectView[]>(),
  /** Returns the root of the project that a folder belongs to. */
  'projects.find': takes({ folder: z.string() }).returns<string>(),
  'projects.previewSwitch': takes(choice).returns<ProjectSwitchPreview>(),
  'projects.switch': takes(choice).returns(),
  /** Without `to`, its choices are dropped. */
  'projects.move': takes({ from: z.string(), to: z.optional(z.string()) }).returns(),
}
